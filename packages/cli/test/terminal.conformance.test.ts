// util-linux's `script` gives the command a terminal.

import { spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, onTestFinished, test, vi } from "vitest";
import { BIN, fixturePath, scratchFile } from "./binaries.ts";

const ESCAPE = "\x1b";
const COLOUR = new RegExp(`${ESCAPE}\\[[\\d;]+m`);
const ERASE_LINE = `${ESCAPE}[K`;
const TEST = `test --device emulator "${imagePath("hello")}"`;

function onTerminal(words: string, variables = {}) {
  const env = { ...process.env, TERM: "xterm", NO_COLOR: "", ...variables };
  const args = ["--quiet", "--return", "--command", `"${process.execPath}" "${BIN}" ${words}`, "/dev/null"];
  return spawnSync("script", args, { env, cwd: fixturePath(""), encoding: "utf8" }).stdout;
}

test.each(["demo", "doctor", "inspect gfx90a.hsaco", "diff gfx90a.hsaco gfx90a-spilling.hsaco", TEST])(
  "gpu %s has colour only on a terminal, and not with NO_COLOR",
  (words) => {
    expect(onTerminal(words)).toMatch(COLOUR);
    expect(onTerminal(words, { NO_COLOR: "1" })).not.toMatch(COLOUR);
    expect(onTerminal(words, { TERM: "dumb" })).not.toContain(ESCAPE);
    expect(onTerminal(`${words} 2>&1 | cat`)).not.toContain(ESCAPE);
  },
);

test("progress goes to a terminal, even when the results do not", () => {
  expect(onTerminal(`${TEST} >/dev/null`)).toContain(`\r0 of 1${ERASE_LINE}`);
});

test("a terminal that takes nothing does not defeat the timeout", async () => {
  const status = scratchFile("status");
  const flood = `--device emulator --timeout 3 --stats --threads 64 "${imagePath("hello")}" ${"x".repeat(20_000)}`;
  const command = `"${process.execPath}" "${BIN}" ${flood}; echo $? >"${status}"`;
  // Nothing reads the output of `script`, so it soon stops reading the terminal.
  const script = spawn("script", ["--quiet", "--command", command, "/dev/null"]);
  onTestFinished(() => void script.kill("SIGKILL"));
  await vi.waitFor(() => expect(readFileSync(status, "utf8")).toBe("124\n"), { timeout: 60_000 });
});

test("a slow terminal gets all of the output", () => {
  const flood = `--device emulator --threads 64 "${imagePath("hello")}" ${"x".repeat(10_000)}`;
  const line = 'script --quiet --command "$0" /dev/null | (sleep 5; cat)';
  const { stdout } = spawnSync("sh", ["-c", line, `"${process.execPath}" "${BIN}" ${flood}`], {
    encoding: "utf8",
  });
  expect(stdout.match(/x{10000}, from thread \d+ of block 0\r\n/g)).toHaveLength(64);
});
