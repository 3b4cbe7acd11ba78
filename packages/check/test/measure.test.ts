import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Ajv from "ajv";
import { beforeAll, describe, expect, test } from "vitest";
import { number, v } from "../../emulator/test/instructions/assembler.ts";
import { addOne, run, times } from "../../emulator/test/kernels.ts";
import {
  describeProfile,
  formatLcov,
  formatSpeedscope,
  hottestLines,
  mergeCoverage,
  mergeProfiles,
  summarizeCoverage,
} from "../src/index.ts";
import { checkKernel, checkProgram, onCheckedMachine } from "./run.ts";

const SOURCE = "tooling/device-client/programs/branches.c";
const lines = readFileSync(new URL(`../../../${SOURCE}`, import.meta.url), "utf8").split("\n");
const lineOf = (text) => lines.findIndex((line) => line.includes(text)) + 1;

const measure = (options) =>
  checkKernel("branches", "branches", {
    check: false,
    coverage: true,
    profile: true,
    threads: 48,
    buffers: [256],
    ...options,
  });

let coverage, profile;
beforeAll(async () => {
  ({ coverage, profile } = await measure());
});

describe("coverage", () => {
  test("counts the threads that the source's comments say", () => {
    const expected = lines.flatMap((text, index) => {
      const [, count] = /; +\/\/ (\d+)$/.exec(text) ?? [];
      return count ? [{ line: index + 1, count: Number(count) }] : [];
    });
    expect(expected).toHaveLength(11);
    expect(coverage.files.map(({ path }) => path)).toEqual([expect.stringContaining(SOURCE)]);
    const [{ lines: found }] = coverage.files;
    expect(found.filter(({ line }) => expected.some((each) => each.line === line))).toEqual(expected);
  });

  test("counts calls, of inlined functions too", () => {
    const calls = Object.fromEntries(coverage.files[0].functions.map(({ name, count }) => [name, count]));
    expect(calls).toMatchObject({ spin: 48, mark: 60, branches: 48, never_launched: 0 });
  });

  test("two runs add up to one of two blocks", async () => {
    const twice = mergeCoverage([coverage, JSON.parse(JSON.stringify(coverage))]);
    expect(twice).toEqual((await measure({ blocks: 2 })).coverage);
  });

  test("is written as lcov, where a name cannot start a record", () => {
    const file = {
      path: "a\nb.c",
      lines: [
        { line: 2, count: 3 },
        { line: 4, count: 0 },
      ],
      functions: [{ name: "f", line: 1, count: 3 }],
    };
    expect(formatLcov({ files: [file] }).split("\n")).toEqual([
      "TN:",
      "SF:a b.c",
      "FN:1,f",
      "FNDA:3,f",
      "FNF:1",
      "FNH:1",
      "DA:2,3",
      "DA:4,0",
      "LF:2",
      "LH:1",
      "end_of_record",
      "",
    ]);
    expect(summarizeCoverage({ files: [file] })).toBe("1 of 2 lines ran (50.0%)");
  });

  test("is empty for an image with no debug information, and says why", async () => {
    const result = await checkProgram("hello", { check: false, coverage: true });
    expect(result).toMatchObject({ status: 0, coverage: { files: [] } });
    expect(summarizeCoverage(result.coverage)).toContain("build with -g");
  });
});

describe("a profile", () => {
  test("counts each instruction once for a wave, with its active lanes", async () => {
    const keepEight = ["v_cmpx_gt_u32", { src0: number(8), src1: v(0) }];
    const code = [keepEight, ...times(10, [addOne(1)])];
    const { profile } = await onCheckedMachine((machine) => run(machine, code, { threads: 32, blocks: 3 }), {
      check: false,
      profile: true,
    });
    // Two instructions come before the lanes are cut down, and the loop's set-up and s_endpgm after.
    const [before, after] = [2, 1 + 10 * 4 + 1];
    expect(profile.samples).toEqual([
      {
        stack: [0],
        instructions: 3 * (before + after),
        activeLanes: 3 * (32 * before + 8 * after),
        lanes: 3 * 32 * (before + after),
      },
    ]);
  });

  test("tells the calls of one function apart", () => {
    const workUnder = (line) =>
      profile.samples.filter(
        ({ stack }) =>
          profile.frames[stack[0]].line === line && profile.frames[stack[1]]?.line === lineOf("sum += turn"),
      );
    const [[long], [short]] = [workUnder(lineOf("spin(100)")), workUnder(lineOf("spin(1)"))];
    expect(long.instructions).toBe(100 * short.instructions);
    expect([long, short].map(({ activeLanes, lanes }) => activeLanes / lanes)).toEqual([12 / 64, 36 / 64]);
  });

  test("lists the hottest lines with their share of active lanes", () => {
    // The compiler gives no line to some of the code that saves registers.
    const [first, second] = hottestLines(profile).filter(({ line }) => line);
    expect([first.line, second.line].sort()).toEqual([lineOf("for (int turn"), lineOf("sum += turn")]);
    expect(describeProfile(profile, 1).split("\n")).toEqual([
      expect.stringMatching(/^[\d,]+ instructions ran, with \d+\.\d% of their lanes active$/),
      expect.stringContaining("active lanes"),
      expect.stringMatching(/^ +[\d,]+ +\d+\.\d% +1\d\.\d% +branches\.c:\d in spin$/),
    ]);
  });

  test("of a program whose waves compete for the host is the same each time", async () => {
    const once = () => checkProgram("hello", { check: false, profile: true, threads: 64, blocks: 6 });
    const [first, second] = [await once(), await once()];
    expect(first.profile.frames).toContainEqual({ function: "main" });
    expect(formatSpeedscope(second.profile)).toBe(formatSpeedscope(first.profile));
  });

  test("adds up in any order", async () => {
    const other = (await checkProgram("hello", { check: false, profile: true })).profile;
    expect(mergeProfiles([profile, other])).toEqual(mergeProfiles([other, profile]));
    expect(mergeProfiles([profile, profile])).toEqual((await measure({ blocks: 2 })).profile);
  });

  test("is written as speedscope's own schema asks", () => {
    const schema = createRequire(import.meta.url)("speedscope/dist/release/file-format-schema.json");
    const validate = new Ajv({ strict: false }).compile(schema);
    const file = JSON.parse(formatSpeedscope(profile));
    expect(validate(file), JSON.stringify(validate.errors)).toBe(true);
    expect(validate({ ...file, shared: {} })).toBe(false);

    const [{ samples, weights }] = file.profiles;
    const stacks = samples.map((stack) => stack.map((frame) => file.shared.frames[frame].name).join(" > "));
    expect(stacks).toContain(`branches > mark > branches.c:${lineOf("*out += 1")}`);
    expect(weights).toEqual(profile.samples.map(({ instructions }) => instructions));
  });
});
