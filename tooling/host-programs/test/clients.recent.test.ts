import { expect, test } from "vitest";
import { buildProgram, RECENT_CLIENTS } from "../src/index.ts";
import { runUnderExec, VECTOR_ADD } from "./support.ts";

const FIVE_GENERATIONS = ["gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"];

test.each([
  ...FIVE_GENERATIONS.map((arch) => ["hip-6", arch, "vector-add.hip"]),
  ...FIVE_GENERATIONS.map((arch) => ["llvm-22", arch, "vector-add.c"]),
  ...["gfx908", "gfx90a", "gfx1030", "gfx1100"].map((arch) => ["gcc-14", arch, "vector-add.c"]),
  ...["gfx90a", "gfx1030"].map((arch) => ["gcc-14-openacc", arch, "vector-add.c"]),
])("%s adds vectors on %s", async (client, arch, source) => {
  expect(runUnderExec("--leak-check", await buildProgram(RECENT_CLIENTS[client], source, { arch }))).toEqual(
    VECTOR_ADD,
  );
});
