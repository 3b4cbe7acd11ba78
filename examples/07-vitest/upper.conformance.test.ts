// A GPU program is tested like any function, and its files never touch the disk.
//
//   npx vitest run 07-vitest

import { MemoryFileSystem, run } from "@gpu/loader";
import { compileImage } from "@gpu/toolchain";
import { expect, test } from "vitest";

const image = await compileImage(new URL("upper.c", import.meta.url), { arch: "gfx1030" });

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
