/** The kernels with unwritten values, as clang builds them for each generation. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { compile, findClang } from "../../toolchain/dist/index.js";
import { checkUnwritten, EXPECTED, outline, UNWRITTEN } from "./unwritten.ts";

const folder = mkdtempSync(join(tmpdir(), "gpu-unwritten-"));
afterAll(() => rmSync(folder, { recursive: true }));

const TARGETS = [["gfx906"], ["gfx90a"], ["gfx942"], ["gfx1030"], ["gfx1100"], ["gfx1201"], ["gfx1201", 64]];
const BUILDS = TARGETS.flatMap(([arch, waveSize]) =>
  ["-O0", "-O2"].map((level) => ({ arch, waveSize, level })),
);

test.each(BUILDS)("finds just the planted mistakes on $arch at $level, wave $waveSize", async (build) => {
  const { arch, waveSize, level } = build;
  const path = join(folder, `${arch}-${waveSize}${level}`);
  await compile([UNWRITTEN, "-g", level, "-o", path], { arch, waveSize, clang: findClang(19), libc: false });
  const found = Object.entries(await checkUnwritten(path));
  expect(Object.fromEntries(found.map(([name, findings]) => [name, findings.map(outline)]))).toEqual(
    EXPECTED,
  );
});
