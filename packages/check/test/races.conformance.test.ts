/** The kernels of the unit tests, as each kind of target spells them, with and without optimisation. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { compile, findClang } from "../../toolchain/dist/index.js";
import { surprisesIn } from "./race-cases.ts";

const SOURCE = fileURLToPath(new URL("../../../tooling/device-client/programs/races.c", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "gpu-races-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Unoptimised, the load that waits for this flag looks like any other on gfx90a, unless it has to spin. */
const UNSEEN_WAIT = "hand_off_in_block";

test.for([
  ["gfx90a", ["-O2"]],
  ["gfx1100", ["-O3"]],
  ["gfx1201", ["-O2", "-mwavefrontsize64"]],
  ["gfx1030", ["-O2", "-mcumode"], "hand_off_without_release"],
  ["gfx90a", ["-O0"], UNSEEN_WAIT],
  ["gfx942", ["-O0"]],
  ["gfx1201", ["-O0"]],
])("on %s with %j, each mistake is found and correct code is silent", async ([arch, flags, exception]) => {
  const image = join(scratch, [arch, ...flags].join(""));
  await compile([SOURCE, ...flags, "-o", image], { arch, clang: findClang(19), libc: false });
  const surprises = await surprisesIn(image, arch);
  expect(surprises.map(({ kernel }) => kernel)).toEqual(exception ? [exception] : []);
});
