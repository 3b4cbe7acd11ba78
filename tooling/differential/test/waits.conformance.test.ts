/** Random programs give no finding about values or waits, and are caught once a wait that they need is deleted. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Checker } from "@gpu/check";
import { readImage } from "@gpu/codeobject";
import { Machine } from "@gpu/emulator";
import { findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { expect, onTestFinished, test } from "vitest";
import { finish } from "../../../packages/emulator/test/kernels.ts";
import { caseOf, describeCase } from "../src/cases.ts";
import { buildForGpu, launchProgram, writeProgram } from "../src/check.ts";

const clang = findClang(22);
/** Consecutive seeds go round the targets and the levels of optimisation. */
const [FIRST, COUNT] = (process.env.GPU_WAIT_SEEDS ?? "0,8").split(",").map(Number);
const DELETIONS = 3;
const S_NOP = 0xbf80_0000;
/** So few instructions cannot fill a counter, which would make a wait needless. */
const MAX_DISTANCE = 12;

/** Gives the findings, and the address in the file of each instruction that ran. */
async function runChecked(bytes, program, seed) {
  const checker = new Checker({ check: ["uninitialised", "waits"] });
  const ran = new Set();
  let base;
  const createProbes = (inspector) => {
    const watchRun = ({ sites }) => {
      [{ base }] = inspector.images;
      for (const { pc } of sites) ran.add(pc - base);
    };
    return [...checker.createProbes(inspector), { watchRun }];
  };
  const machine = new Machine({ seed, createProbes });
  onTestFinished(() => machine[Symbol.dispose]());
  expect(finish(launchProgram(machine, bytes, program, seed).dispatch)).toBe("finished");
  const { findings } = await checker.takeResults();
  const places = findings.map(({ sites }) =>
    sites.map(({ location }) => Number(location.frames[0].pc) - base),
  );
  return { findings, places, ran };
}

async function disassemble(path) {
  const text = await runTool(llvmTool(clang, "llvm-objdump"), ["-d", path]);
  return Array.from(text.matchAll(/^\t(\w+)(.*?)\/\/ ([0-9A-F]+):/gm), ([, name, operands, address]) => ({
    name,
    registers: Array.from(
      operands.matchAll(/\b([sva])(?:(\d+)|\[(\d+):(\d+)\])/g),
      ([, file, only, first, last]) => ({
        file,
        first: Number(only ?? first),
        last: Number(only ?? last),
      }),
    ),
    address: Number.parseInt(address, 16),
  }));
}

const isLoad = ({ name }) => /^(s|global|flat|scratch|buffer|ds)_(load|read)/.test(name);
const isWait = ({ name }) => /^s_wait(cnt$|_\w+cnt)/.test(name);
const leavesLine = ({ name }) => /^s_(c?branch|setpc|swappc|endpgm)/.test(name);

/** By LLVM's disassembly alone: each load whose result is soon used in straight-line code, with the waits between. */
function neededWaits(listing) {
  return listing.flatMap((load, at) => {
    const [result] = load.registers;
    if (!isLoad(load) || load.name.includes("d16") || !result) return [];
    const overlaps = ({ file, first, last }) =>
      file === result.file && first <= result.last && last >= result.first;
    const following = listing.slice(at + 1, at + 1 + MAX_DISTANCE);
    const distance = following.findIndex((each) => leavesLine(each) || each.registers.some(overlaps));
    const user = following[distance];
    if (!user || leavesLine(user) || isLoad(user) || /^v_pk_|^ds_b?permute/.test(user.name)) return [];
    return [{ load, user, waits: following.slice(0, distance).filter(isWait) }];
  });
}

function without(waits, bytes) {
  const copy = Buffer.from(bytes);
  const text = readImage(bytes).elf.section(".text");
  for (const { address } of waits) copy.writeUInt32LE(S_NOP, address - Number(text.address) + text.offset);
  return copy;
}

const cases = Array.from({ length: COUNT }, (_, index) => caseOf(FIRST + index));

test.each(cases.map((each) => [describeCase(each), each]))("%s", async (_, testCase) => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-waits-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const program = await writeProgram(testCase, folder);
  const path = await buildForGpu(testCase, clang, folder);
  const bytes = readFileSync(path);
  const { findings, ran } = await runChecked(bytes, program, testCase.seed);
  expect(findings).toEqual([]);

  const needed = neededWaits(await disassemble(path)).filter(({ load }) => ran.has(load.address));
  expect(needed.length).toBeGreaterThan(0);
  const chosen = new Set(
    Array.from({ length: DELETIONS }, (_, nth) => needed[Math.floor((nth * needed.length) / DELETIONS)]),
  );
  for (const { load, user, waits } of chosen) {
    const { places } = await runChecked(without(waits, bytes), program, testCase.seed);
    expect(places, `${load.name}, then ${user.name}`).toContainEqual([user.address, load.address]);
  }
});
