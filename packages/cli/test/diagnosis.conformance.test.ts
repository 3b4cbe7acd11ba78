// What the emulator says of a program that is built with LLVM's own libc.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { run } from "@gpu/loader";
import { compile, findClang } from "@gpu/toolchain";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

const SOURCE = join(import.meta.dirname, "diagnosis.c");
const folder = mkdtempSync(join(tmpdir(), "gpu-diagnosis-"));
afterAll(() => rmSync(folder, { recursive: true }));

const lineOf = (text) =>
  readFileSync(SOURCE, "utf8")
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;
const ownFrames = ({ frames }) =>
  frames.filter((frame) => /^(take_lock|leaf|mid|top|main|_start)$/.test(frame.function));

describe.for([{ flags: ["-g"] }, { flags: ["-g", "-O0"] }, { flags: [] }])(
  "built with $flags",
  ({ flags }) => {
    const image = join(folder, `image${flags.join("")}`);
    const hasLines = flags.includes("-g");
    // Only debug information tells that main has been inlined.
    const outermost = hasLines ? "main" : "_start";
    beforeAll(() => compile([SOURCE, ...flags, "-o", image], { arch: "gfx1030", clang: findClang(19) }));
    const start = (mode, options) => run(image, { device: "emulator", threads: 2, args: [mode], ...options });

    test.for([
      ["null", "memory-fault", "strlen(nowhere)"],
      ["trap", "trap", "__builtin_trap()"],
      ["abort", "abort", "abort();"],
      ["assert", "abort", "assert(strcmp"],
      ["free", "abort", "// Again."],
    ])("%s has a backtrace", async ([mode, kind, text]) => {
      const result = await start(mode).catch((error) => error.outcome);
      expect(result.kind).toBe(kind);
      expect(result.fault.thread).toEqual([1, 0, 0]);
      const frames = ownFrames(result.fault).slice(0, 4);
      expect(frames.map((frame) => frame.function)).toEqual(["leaf", "mid", "top", outermost]);
      expect(result.message).toMatch(/called from .*mid.*\n.*called from .*top.*/);
      if (hasLines) {
        expect(frames.slice(0, 2).map((frame) => frame.line)).toEqual([lineOf(text), lineOf("return leaf(")]);
      }
    });

    test("a deadlock ends the run, and names what the waves poll and where", async () => {
      const { status, message, fault } = await start("lock");
      expect([status, fault.kind]).toEqual([124, "deadlock"]);
      expect(message).toMatch("polling the variable lock");
      const innermost = ownFrames(fault)[0];
      expect(innermost).toMatchObject(
        hasLines ? { function: "take_lock", inlined: true } : { function: "leaf" },
      );
    });

    if (flags.length > 0) return;

    test("a program that waits for its input is left to wait", async () => {
      const [stdin, onNotice] = [new PassThrough(), vi.fn()];
      const result = start("input", { stdin, onNotice });
      await setTimeout(8000);
      stdin.end("a");
      expect(await result).toMatchObject({ kind: "exit", status: 0 });
      expect(onNotice).not.toHaveBeenCalled();
    });
  },
);
