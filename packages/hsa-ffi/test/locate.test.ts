import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Library } from "../dist/index.js";
import { libraryCandidates, SONAME } from "../dist/locate.js";

const root = mkdtempSync(join(tmpdir(), "hsa-locate-"));
afterAll(() => rmSync(root, { recursive: true }));

function install(folder: string) {
  const path = join(root, folder, SONAME);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, "");
  return path;
}

test("tries ROCM_PATH, the usual folders from newest to oldest, then the soname", () => {
  const expected = ["mine/lib64", "rocm/lib", "rocm-6.10.0/lib", "rocm-6.2.1/lib"].map(install);
  expect(libraryCandidates({ ROCM_PATH: join(root, "mine") }, root)).toEqual([...expected, SONAME]);
});

test("prefers the folders of ROCm 7.14 and later to an older install", () => {
  const folders = ["rocm/core/lib", "rocm/core-10.0/lib", "rocm/core-7.14/lib", "rocm/lib", "rocm-6.2.0/lib"];
  const expected = folders.map((folder) => install(`opt/${folder}`));
  expect(libraryCandidates({}, join(root, "opt"))).toEqual([...expected, SONAME]);
});

test("ROCM_PATH may name the folder above a release's", () => {
  const expected = install("above/core-10.0/lib");
  expect(libraryCandidates({ ROCM_PATH: join(root, "above") }, join(root, "absent"))).toEqual([
    expected,
    SONAME,
  ]);
});

test("an override is the only candidate", () => {
  expect(libraryCandidates({ GPU_HSA_LIBRARY: "/x/y.so", ROCM_PATH: root }, root)).toEqual(["/x/y.so"]);
});

test("a library that does not load is named", () => {
  const path = install("broken");
  expect(() => Library.open(path)).toThrow(
    expect.objectContaining({ code: "NO_LIBRARY", message: expect.stringContaining(path) }),
  );
});
