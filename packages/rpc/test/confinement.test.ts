import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { diskFileSystem } from "../src/node/index.ts";
import { Program } from "./program.ts";

/** A folder that holds the sandbox `box`, a folder beside it, and links into it. */
function surroundings() {
  const outer = mkdtempSync(join(tmpdir(), "gpu-sandbox-"));
  onTestFinished(() => rmSync(outer, { recursive: true }));
  for (const folder of ["box/sub", "out"]) mkdirSync(join(outer, folder), { recursive: true });
  writeFileSync(join(outer, "box/in"), "");
  symlinkSync("box", join(outer, "alias"));
  symlinkSync("box/sub", join(outer, "link"));
  return outer;
}

const opens = async (root, path) =>
  (await new Program({ files: diskFileSystem({ root }) }).fopen(path, "r")) !== 0n;

test("a detour does not tell what exists outside", async () => {
  const root = join(surroundings(), "box");
  for (const path of ["../out/../box/in", "../nowhere/../box/in", "../alias/in", "in/../in", "in/"])
    expect(await opens(root, path), path).toBe(false);
  for (const path of ["../box/in", "sub/../in", ".//in"]) expect(await opens(root, path), path).toBe(true);
});

test("the sandbox may be named through a link, and the program may use that name", async () => {
  const outer = surroundings();
  expect(await opens(`${outer}/link/..`, "in")).toBe(true);
  expect(await opens(`${outer}/alias`, `${outer}/alias/in`)).toBe(true);
});

test("Windows has no sandbox", () => {
  const root = surroundings();
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => platform.mockRestore());
  expect(() => diskFileSystem({ root })).toThrow(/no sandbox on Windows/);
});
