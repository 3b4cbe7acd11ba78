// A GPU program is tested like any function, and its files never touch the disk.
//
//   npx vitest run 07-vitest

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MemoryFileSystem, run } from "@gpu/loader";
import { compile } from "@gpu/toolchain";
import { afterAll, expect, test } from "vitest";

const build = await mkdtemp(join(tmpdir(), "upper-"));
const image = join(build, "upper");
await compile([join(import.meta.dirname, "upper.c"), "-o", image], { arch: "gfx1030" });
afterAll(() => rm(build, { recursive: true }));

test("it writes the text in upper case", async () => {
  const files = new MemoryFileSystem({ "in.txt": "hello, gpu\n" });
  const { status } = await run(image, { args: ["in.txt", "out.txt"], files });
  expect(status).toBe(0);
  expect(files.readText("out.txt")).toBe("HELLO, GPU\n");
});

test("it names a file that is missing", async () => {
  const { status, stderr } = await run(image, { args: ["in.txt", "out.txt"], files: new MemoryFileSystem() });
  expect(status).toBe(1);
  expect(stderr.toString()).toBe("cannot open in.txt\n");
});
