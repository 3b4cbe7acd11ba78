import { spawnSync } from "node:child_process";
import { closeSync, openSync, writeSync } from "node:fs";
import { expect, test } from "vitest";
import { fitName } from "../src/binaries/table.ts";
import {
  BIN,
  fixture,
  gpu,
  program,
  scratchFile,
  withoutSections,
  withStoreRenamed,
  write,
} from "./binaries.ts";

const json = (...args) => JSON.parse(gpu(["inspect", "--json", ...args]).stdout);
const listed = (...args) =>
  json(...args).images.flatMap(({ target, kernels }) => kernels.map(({ name }) => `${target} ${name}`));

test("prints a table", () => {
  expect(gpu(["inspect", "gfx90a-spilling.hsaco"]).stdout).toBe(`gfx90a-spilling.hsaco
  gfx90a:xnack-, code object v5, 9544 bytes, 4 kernels
  gpu load: no, it has no main; --kernel launches its kernels
  REGS  SGPRS  SPILLS  SHARED  STACK  WAVE  OCCUPANCY   KERNEL
     2      6       0       0      0    64  8/8         store
     3      6       0   40000      0    64  4/8 shared  void demo::tile<float, 10000>(float*, int)
    44     46       0       0    32+    64  8/8         recurse(int*)
    64     12      18       0     76    64  8/8         pressure(float volatile*)
`);
});

test.each([
  ["tour-18", "18", "A"],
  ["tour-23", "23", "C"],
])("says that gpu load can run %s, and in which dialect", (name, release, layout) => {
  const { stdout } = gpu(["inspect", "-"], program(name));
  expect(stdout).toMatch(
    new RegExp(`gpu load: yes, RPC dialect of LLVM ${release}\\S* \\(layout ${layout}\\)`),
  );
});

test("shows what is unknown as unknown", () => {
  const { stdout } = gpu(["inspect", "sm_75.ptx", "gfx1100.bc"]);
  expect(stdout).toMatch(/^( +\?){4} +32 +\? +store$/m);
  expect(stdout).toContain("kernels unknown\n  cannot be read: it is LLVM bitcode");
  expect(json("--target", "gfx1100", "--kernel", "x", "gfx1100.bc").images).toMatchObject([
    { kernels: null },
  ]);
});

test("describes a program without section headers, and says why it cannot be loaded", () => {
  const { stdout, status } = gpu(["inspect", "-"], withoutSections(program("hello")));
  expect(stdout).toMatch(/gpu load: no, the image has no section headers.*_start/s);
  expect(status).toBe(0);
});

test("says where it looked when it finds nothing", () => {
  const message = /^(gpu: )?-: no GPU code found .* among ordinary data is not searched for\n$/;
  expect(gpu(["inspect", "-"], write.elf({})).stdout).toMatch(message);
  expect(gpu(["inspect", "--json", "-"], write.elf({})).stderr).toMatch(message);
});

test("prints one JSON document for all files", () => {
  expect(json("lz4.fatbin", "gfx1100.o")).toMatchObject({
    schemaVersion: 1,
    images: [
      { file: "lz4.fatbin", format: "cubin", target: "sm_90a", linked: true },
      { file: "lz4.fatbin", format: "ptx", target: "sm_75" },
      { file: "gfx1100.o", linked: false, load: { runnable: false, reason: "it is not linked" } },
    ],
  });
  expect(json(scratchFile("host", write.elf({})))).toEqual({ schemaVersion: 1, images: [] });
});

test("filters by target and kernel", () => {
  const files = ["gfx90a.hsaco", "zstd-v3.hipfb", "lz4.fatbin"];
  expect(listed("--target", "gfx90a,sm_90", "--kernel", "store", ...files)).toEqual([
    "gfx90a:xnack- store",
    "sm_90a store",
  ]);
  expect(listed("--target", "gfx*-generic", "--kernel", "recurse(int", ...files)).toEqual([
    "gfx11-generic _Z7recursePi",
  ]);
});

test("sorts worst first across images, with unknown figures last", () => {
  const order = (...flags) =>
    gpu(["inspect", "--kernel", "pressure", ...flags, "lz4.fatbin", "gfx90a-spilling.hsaco"]).stdout.match(
      /sm_\w+|gfx90a:/g,
    );
  expect(order("--sort", "registers")).toEqual(["gfx90a:", "sm_90a", "sm_75"]);
  expect(order("--sort", "registers", "--reverse")).toEqual(["sm_90a", "gfx90a:", "sm_75"]);
  expect(order("--sort", "occupancy")).toEqual(["sm_90a", "gfx90a:", "sm_75"]);
  expect(order("--sort", "target")).toEqual(["gfx90a:", "sm_75", "sm_90a"]);
  expect(listed("--sort", "shared", "gfx90a.hsaco")[0]).toContain("tile");
});

test.each([
  [50, "void demo::tile<float, 10000>(float*, int)"],
  [30, "demo::tile<float, 10000>"],
  [20, "tile<float, 10000>"],
  [12, "tile<fl…000>"],
])("a name in %i columns is %s", (width, expected) => {
  expect(fitName("_ZN4demo4tileIfLi10000EEEvPT_i", width)).toBe(expected);
});

test("names from a file cannot drive the terminal", () => {
  const file = write.bundle({ "\x1b]0;x\x07": withStoreRenamed("\x1b[2J\n") });
  expect(gpu(["inspect", "-"], file).stdout).toMatch(/^- > \\x1b\]0;x\\x07\n.* \\x1b\[2J\\x0a\n/s);
  expect(gpu(["inspect", "--json", "-"], withStoreRenamed("\x9b2J\x7f")).stdout).toContain(
    '"\\u009b2J\\u007f"',
  );
});

test.each([
  [["missing"], "missing: no such file or directory"],
  [["."], ".: it is a folder"],
  [["kernels.cu"], "kernels.cu: this is not a GPU binary"],
  [["--target", "gfx90", "gfx90a.hsaco"], "no image is for gfx90; there are gfx90a:xnack-"],
  [["--kernel", "absent", "gfx90a.hsaco"], "no kernel's name has absent"],
  [["--sort", "colour", "gfx90a.hsaco"], "choose from name, target"],
  [[], "needs a file"],
])("%j is an error", (args, message) => {
  expect(gpu(["inspect", ...args])).toMatchObject({
    status: 125,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("a bad file does not stop the tables of others, but leaves JSON unfinished", () => {
  expect(gpu(["inspect", "missing", "gfx90a.hsaco"])).toMatchObject({
    status: 125,
    stdout: expect.stringContaining("store"),
  });
  expect(() => json("gfx90a.hsaco", "missing")).toThrow(SyntaxError);
});

test("a reader that leaves early ends it quietly", () => {
  const many = scratchFile(
    "many",
    write.join(Array.from({ length: 500 }, () => write.bundle({ a: fixture("gfx90a.hsaco") }))),
  );
  const script = '{ "$@"; echo "$?" >&2; } | head -n 1';
  const { stderr } = spawnSync("sh", ["-c", script, "sh", process.execPath, BIN, "inspect", many], {
    encoding: "utf8",
  });
  expect(stderr).toBe("141\n");
});

test("opens a file of over 4 GiB", () => {
  const image = fixture("gfx90a.hsaco");
  const far = 2 ** 32 + 4096;
  const path = scratchFile(
    "sparse",
    write.join("__CLANG_OFFLOAD_BUNDLE__", [1, far, image.length, 1].map(write.u64), "x"),
  );
  const fd = openSync(path, "r+");
  writeSync(fd, image, 0, image.length, far);
  closeSync(fd);
  expect(listed(path)).toHaveLength(4);
});

test("--emulator says of each kernel whether the emulator can run it, and why not", () => {
  const { stdout } = gpu(["inspect", "--emulator", "gfx90a.hsaco", "gfx1100.o"]);
  expect(stdout).toMatch(/emulator: can run 4 of 4 kernels\n.*EMULATOR {2}KERNEL\n.* yes +store\n/);
  expect(stdout).toContain("emulator: can run 0 of 4 kernels\n    in 4 kernels: the image is not linked\n");
  const verdicts = (...args) =>
    json("--kernel", "store", ...args).images.map(({ kernels }) => kernels[0].emulator);
  expect(verdicts("--emulator", "gfx90a.hsaco", "sm_75.ptx")).toEqual([
    { runnable: true, refusals: [] },
    { runnable: false, refusals: [{ instruction: null, message: "it is not machine code" }] },
  ]);
  expect(verdicts("gfx90a.hsaco")).toEqual([undefined]);
});
