import { parseArgs } from "node:util";
import { listDevices } from "@gpu/loader";
import { print } from "../../output/streams.ts";
import { styled } from "../../output/text.ts";
import { signalStatus } from "../../signals.ts";
import { Interrupted } from "../../waiting.ts";
import { checkDriver } from "./drivers.ts";
import { type Finding, ok, problem } from "./finding.ts";
import { checkHostPrograms } from "./host-programs.ts";
import { checkLanguages } from "./languages.ts";
import { Machine } from "./machine.ts";
import { probe } from "./probes.ts";
import { checkClangs, checkLibc } from "./toolchain.ts";

const HELP = `Usage: gpu doctor [--json]

Checks drivers, device files, runtimes and the toolchain, runs a small program on each device, and says how
to mend what fails. What is merely absent, such as a GPU or a compiler, is a note and no problem.

Exit status: 0, or 1 if there is a problem.

Example:
  gpu doctor
`;

const COLOURS = { ok: "green", note: "yellow", problem: "red" } as const;

function checkNode(): Finding {
  const { node } = process.versions;
  const isOld = node.localeCompare("20.19", "en", { numeric: true }) < 0;
  return isOld ? problem("node", `${node} is too old`, "Install Node 20.19 or later") : ok("node", node);
}

async function* examine(): AsyncIterable<Finding> {
  yield checkNode();
  const listings = await listDevices();
  for (const listing of listings) yield* await checkDriver(listing, new Machine());
  yield await checkHostPrograms();
  yield* await checkClangs();
  yield* await checkLanguages();
  for (const device of listings.flatMap(({ devices }) => devices)) {
    const finding = await probe(device);
    yield finding;
    if (finding.level !== "problem") yield* await checkLibc(device);
  }
}

function describe({ level, subject, text, remedy }: Finding): string {
  const lines = [...text.split("\n"), ...(remedy?.split("\n") ?? [])];
  return `${styled(COLOURS[level], level.padEnd(8))}${subject.padEnd(11)} ${lines.join(`\n${" ".repeat(20)}`)}`;
}

export async function main(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { json: { type: "boolean" }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) {
    await print(HELP);
    return 0;
  }
  const findings: Finding[] = [];
  for await (const finding of examine()) {
    // A check that a signal has cut short proves nothing.
    if (signalStatus()) throw new Interrupted("checking this machine");
    findings.push(finding);
    if (!values.json) await print(`${describe(finding)}\n`);
  }
  if (values.json) await print(`${JSON.stringify({ findings }, undefined, 2)}\n`);
  return findings.some(({ level }) => level === "problem") ? 1 : 0;
}
