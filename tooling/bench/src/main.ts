import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Bench, Suite } from "./suite.ts";

const known = readdirSync(new URL("./suites", import.meta.url))
  .filter((file) => file.endsWith(".js"))
  .map((file) => basename(file, ".js"));

const HELP = `Usage: npm run bench -- [SUITE...] [--runs N] [--only PATTERN] [--assets DIR [--prepare]]

Runs each suite that this machine can, and prints ratios of medians. The status is 1 if a target is missed.
Suites: ${known.join(", ")}

  --runs N         runs of each side (5)
  --only PATTERN   only the workloads whose label matches
  --assets DIR     keep what is built in DIR, and use what is there
  --prepare        only build, for a machine that has a GPU but no compiler
`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "5" },
    only: { type: "string", default: "" },
    assets: { type: "string" },
    prepare: { type: "boolean" },
    help: { type: "boolean" },
  },
});
if (values.help || !positionals.every((name) => known.includes(name))) {
  console.log(HELP);
  process.exit(values.help ? 0 : 2);
}

const scratch = mkdtempSync(join(tmpdir(), "gpu-bench-"));
const assets = resolve(values.assets ?? join(scratch, "assets"));
const bench: Bench = {
  runs: Number(values.runs),
  scratch,
  async asset(name, build) {
    mkdirSync(assets, { recursive: true });
    if (!existsSync(join(assets, name))) await build(join(assets, name));
    return join(assets, name);
  },
  wants: (workload) => new RegExp(values.only).test(workload),
};

try {
  console.log(
    `${cpus().length} x ${cpus()[0]?.model}, Node ${process.versions.node}, medians of ${bench.runs}`,
  );
  for (const name of positionals.length > 0 ? positionals : known) await runSuite(name);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function runSuite(name: string): Promise<void> {
  const { suite } = (await import(`./suites/${name}.js`)) as { suite: Suite };
  console.log(`\n## ${name}: ${suite.description}\n`);
  const reason = values.prepare ? undefined : await suite.unavailable?.();
  if (reason) return console.log(`Not run: ${reason}`);
  const inputs = await suite.prepare(bench);
  if (values.prepare) return;

  console.log("| Workload | Ours | Peer | Result | Target |\n|---|---|---|---|---|");
  for await (const { workload, ours, peer, result, target, met } of suite.run(bench, inputs)) {
    console.log(`| ${workload} | ${ours} | ${peer} | ${result} | ${target}${met ? "" : ": MISSED"} |`);
    if (!met) process.exitCode = 1;
  }
}
