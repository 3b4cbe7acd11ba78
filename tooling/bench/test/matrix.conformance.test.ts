import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile, findClang } from "@gpu/toolchain";
import { afterAll, expect, test } from "vitest";

const inBench = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "gpu-matrix-"));
afterAll(() => rmSync(folder, { recursive: true }));

test.for([
  ["gfx908", 64],
  ["gfx90a", 64],
  ["gfx942", 64],
  ["gfx1100", 32],
  ["gfx1201", 32],
])("clang's matrix instructions give the right product on %s", async ([arch, waveSize]) => {
  const image = join(folder, arch);
  await compile([inBench("workloads/matrix.c"), "-O2", "-o", image], {
    arch,
    clang: findClang(19),
    libc: false,
  });
  // The runner compares the product with a plain loop's, and prints a time only if they agree.
  const printed = execFileSync(process.execPath, [
    inBench("dist/matrix-product.js"),
    image,
    String(waveSize),
    "64",
  ]);
  expect(Number(printed)).toBeGreaterThan(0);
});
