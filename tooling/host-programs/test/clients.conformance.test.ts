// Each runtime, and libraries that others built, through the whole command.
import { expect, test } from "vitest";
import { buildProgram, programPath } from "../src/index.ts";
import { runUnderExec, VECTOR_ADD } from "./support.ts";

test.each([
  ...["gfx90a", "gfx1030"].map((arch) => ["hip-5", arch, "vector-add.hip"]),
  ...["gfx942", "gfx1100", "gfx1201"].map((arch) => ["hip-6", arch, "vector-add.hip"]),
  ...["gfx906", "gfx942", "gfx1030", "gfx1100"].map((arch) => ["llvm-19", arch, "vector-add.c"]),
  ...["gfx900", "gfx906"].map((arch) => ["gcc-12", arch, "vector-add.c"]),
  ["gcc-12-openacc", "gfx906", "vector-add.c"],
])("%s adds vectors on %s, and what it keeps for itself is no leak", async (client, arch, source) => {
  expect(runUnderExec("--leak-check", await buildProgram(client, source, { arch }))).toEqual(VECTOR_ADD);
});

test.each([[[]], [["--arch=gfx90a"]], [["--check"]]])(
  "Debian's rocRAND, as it was built, makes normal numbers %j",
  async (flags) => {
    const gxx = {
      defaultArch: "",
      recipe: () => ({
        before: ["g++", "-O2", "-D__HIP_PLATFORM_AMD__"],
        after: ["-lrocrand", "-lamdhip64"],
      }),
    };
    const stdout = ["Philox", "MTGP32", "Sobol"].map((name) => `${name}: mean 3.0, variance 4.0\n`).join("");
    expect(runUnderExec(...flags, await buildProgram(gxx, "rocrand.cpp"))).toEqual({
      status: 0,
      stdout,
      stderr: "",
    });
  },
);

test.each([[[]], [["--check"]]])("rocPRIM sorts %j", async (flags) => {
  const program = await buildProgram("hip-5", "rocprim-sort.hip", { flags: ["-std=c++17"] });
  expect(runUnderExec(...flags, program)).toEqual({ status: 0, stdout: "sorted\n", stderr: "" });
});

// HIP 6 needs a newer libstdc++ than the system's Node has loaded, and conda-forge's Node has one.
test.each([
  ["hip-5", process.execPath],
  ["hip-6", "/opt/node-22/bin/node"],
])("@gpu/hsa-hooks reports what %s allocates in Node's process", async (client, node) => {
  const library = await buildProgram(client, "allocations.hip", { flags: ["-shared", "-fPIC"] });
  const { status, stdout, stderr } = runUnderExec(node, programPath("watch-allocations.js"), library);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const bothEvents = (size, device, type) =>
    ["alloc", "free"].map((event) => ({ event, size, device, type }));
  expect(JSON.parse(stdout)).toEqual({
    allocate_device: bothEvents(3 << 20, "hsa:0", "device"),
    allocate_host: bothEvents(5 << 20, "host", "managed"),
    allocate_managed: bothEvents(7 << 20, "host", "managed"),
  });
});
