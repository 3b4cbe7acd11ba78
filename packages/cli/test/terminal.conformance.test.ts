// util-linux's `script` gives the command a terminal.

import { spawnSync } from "node:child_process";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { BIN, fixturePath } from "./binaries.ts";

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
