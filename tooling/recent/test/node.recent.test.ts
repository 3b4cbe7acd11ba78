import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { expect, test } from "vitest";

const libcOf = (command: string, ...args: string[]) =>
  /\/\S*\/libc\.so\.6/.exec(execFileSync(command, args, { encoding: "utf8" }))[0];

test("Node's children run on sid's C library, and other programs on the system's", () => {
  const base = realpathSync(`${process.env.GPU_RECENT}/base`);
  expect(libcOf(process.execPath, "-p", "fs.readFileSync('/proc/self/maps', 'utf8')")).toContain(base);
  expect(libcOf("cat", "/proc/self/maps")).not.toContain(base);
});
