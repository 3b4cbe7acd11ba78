import { describe, expect, test } from "vitest";
import { judge, parseGates } from "../src/commands/diff/gates.ts";
import { fixture, gpu, scratchFile, withStoreRenamed, write } from "./binaries.ts";

const [LEAN, SPILLING] = ["gfx90a.hsaco", "gfx90a-spilling.hsaco"];

test("shows what changed, and fails only when asked to", () => {
  const table = `gfx90a:xnack-
  STATUS       REGS    SGPRS   SPILLS    STACK  KERNEL
  changed  10 -> 64  6 -> 12  0 -> 18  0 -> 76  pressure(float volatile*)

Kernels: 1 changed, 3 unchanged.
`;
  expect(gpu(["diff", LEAN, SPILLING])).toMatchObject({ status: 0, stdout: table });
  expect(gpu(["diff", LEAN, SPILLING, "--fail-on", "spills"])).toMatchObject({
    status: 1,
    stdout: `${table}FAIL pressure(float volatile*) on gfx90a:xnack-: spills 0 -> 18\n`,
  });
  expect(gpu(["diff", SPILLING, LEAN, "--fail-on", "spills,registers"]).status).toBe(0);
  expect(gpu(["diff", LEAN, SPILLING, "--fail-on", "spills", "--kernel", "store"]).status).toBe(0);
});

test("either side may be saved JSON, even as PowerShell saves it", () => {
  const saved = Buffer.from(
    `\ufeff${gpu(["inspect", "--json", LEAN]).stdout.replaceAll("\n", "\r\n")}`,
    "utf16le",
  );
  expect(gpu(["diff", "-", SPILLING], saved).stdout).toBe(gpu(["diff", LEAN, SPILLING]).stdout);
  expect(gpu(["diff", LEAN, "-"], saved).stdout).toBe("No changes in 4 kernels.\n");
});

test("prints JSON", () => {
  expect(JSON.parse(gpu(["diff", LEAN, SPILLING, "--json", "--fail-on", "stack=64"]).stdout)).toMatchObject({
    unchanged: 3,
    changes: [{ before: { spills: 0 }, after: { spills: 18 }, failures: ["stack 0 -> 76, past stack=64"] }],
  });
});

describe("--markdown", () => {
  test("keeps a name inside its cell", () => {
    const { stdout } = gpu(["diff", LEAN, "-", "--markdown"], withStoreRenamed("`|\n<a"));
    expect(stdout).toContain("| `\\x60\\x7c\\x0a<a` | `gfx90a:xnack-` | added | 2 | 6 |");
  });

  test("fits a comment, with failures first", () => {
    const report = JSON.parse(gpu(["inspect", "--json", SPILLING]).stdout);
    const { kernels } = report.images[0];
    kernels.push(
      ...Array.from({ length: 2000 }, (_, i) => ({
        ...kernels[0],
        name: `k${i}`,
        spills: Number(i === 1999),
      })),
    );
    const { stdout } = gpu(
      ["diff", SPILLING, "-", "--markdown", "--fail-on", "spills"],
      JSON.stringify(report),
    );
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/---: \|\n\| `k1999` .*\*\*fails:\*\*.*\d+ more kernels did not fit/s);
  });
});

test("a gate does not pass on code that it could not look at", () => {
  const both = (second) =>
    write.bundle({ [write.hipId("gfx90a")]: fixture(LEAN), [write.hipId("gfx1100")]: fixture(second) });
  const { status, stdout } = gpu(
    ["diff", scratchFile("old", both("gfx1100.hsaco")), "-", "--fail-on", "spills"],
    both("gfx1100.bc"),
  );
  expect(status).toBe(1);
  expect(stdout).toContain("Not compared, in - for gfx1100: it is LLVM bitcode");
  expect(stdout).toContain("FAIL store on gfx1100: it can no longer be read");
});

test.each([
  [[LEAN], "needs two files"],
  [[LEAN, "kernels.cu"], "neither a GPU binary nor JSON"],
  [["sm_75.ptx", "sm_75.ptx", "--fail-on", "stack"], "PTX has no figures"],
  [[LEAN, "gfx1100.bc"], "gfx1100.bc: nothing in it can be compared"],
  [[LEAN, LEAN, "--fail-on", "spils"], "spils is not a rule"],
  [[LEAN, LEAN, "--fail-on", "registers=-4"], "is not a rule"],
  [[LEAN, LEAN, "--target", "gfx9a"], "no image is for gfx9a"],
  [[LEAN, "-"], "-: no GPU code found"],
])("%j is an error", (args, message) => {
  expect(gpu(["diff", ...args], write.elf({}))).toMatchObject({
    status: 125,
    stderr: expect.stringContaining(message),
  });
});

describe("--fail-on", () => {
  const base = {
    registers: 100,
    spills: 0,
    scalarSpills: 0,
    sharedBytes: 0,
    stackBytes: 0,
    dynamicStack: false,
  };
  const occupancy = (waves) => ({ occupancy: { waves } });

  test.each([
    ["spills", { spills: 3 }, { spills: 3, registers: 101 }, false],
    ["spills", {}, { scalarSpills: 1 }, true],
    ["spills", null, { spills: 1 }, true],
    ["spills", null, {}, false],
    ["spills", {}, { spills: null }, true],
    ["spills", { spills: null }, { spills: null, stackBytes: 8 }, true],
    ["spills", { spills: null }, { spills: null, registers: 101 }, false],
    ["registers", {}, { registers: 101 }, true],
    ["registers", null, {}, false],
    ["registers=+8", {}, { registers: 108 }, false],
    ["registers=+8", {}, { registers: 109 }, true],
    ["vgprs=+10%", {}, { registers: 110 }, false],
    ["vgprs=+10%", {}, { registers: 111 }, true],
    ["registers=128", {}, { registers: 128 }, false],
    ["registers=128", {}, { registers: 129 }, true],
    ["registers=64", {}, { registers: 99 }, false],
    ["registers=64", null, {}, true],
    ["shared=32K", {}, { sharedBytes: 32768 }, false],
    ["shared=32K", {}, { sharedBytes: 32769 }, true],
    ["stack=+64", {}, { dynamicStack: true }, true],
    ["occupancy", occupancy(8), occupancy(7), true],
    ["occupancy", occupancy(7), occupancy(8), false],
    ["occupancy=-2", occupancy(8), occupancy(6), false],
    ["occupancy=4", occupancy(8), occupancy(3), true],
    ["added", null, {}, true],
    ["removed", {}, null, true],
    ["spills", { spills: 1 }, null, false],
  ])("%s, from %j to %j: %s", (rule, from, to, fails) => {
    const [before, after] = [from, to].map((figures) => figures && { ...base, ...figures });
    const status = before && after ? "changed" : after ? "added" : "removed";
    expect(judge({ status, before, after }, parseGates([rule])).failures.length > 0).toBe(fails);
  });
});
