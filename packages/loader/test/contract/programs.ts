import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import { MemoryFileSystem, run } from "../../src/index.ts";
import { imageOf, openFor, sortedLines, type Target } from "./target.ts";

export function programsContract(target: Target) {
  describe("the Device contract: programs", () => {
    test("runs at once on one device each get their own globals, output and status", async () => {
      const [device, image] = [await openFor(target), await imageOf(target, "endings")];
      const runs = [["return", "1"], ["exit", "2"], ["abort"], ["return", "260"]].map((args) =>
        run(image, { device, args }),
      );
      const results = (await Promise.all(runs)).map(({ kind, status, stdout }) => [
        kind,
        status,
        stdout.toString(),
      ]);
      expect(results).toEqual([
        ["exit", 1, "run 1: return\n"],
        ["exit", 2, "run 1: exit\n"],
        ["abort", 134, "run 1: abort\n"],
        ["exit", 4, "run 1: return\n"],
      ]);
      expect(device.memory.allocations()).toEqual([]);
    });

    test("more waves than the first group of ports are all served", async () => {
      const [device, image] = [await openFor(target), await imageOf(target, "hello")];
      const { stdout } = await run(image, { device, blocks: 40, threads: 33 });
      expect(new Set(sortedLines(stdout)).size).toBe(40 * 33);
    });

    test("input comes from bytes, from a stream, or from a file in memory", async () => {
      const [device, image] = [await openFor(target), await imageOf(target, "word-count")];
      const text = "one two\nthree\n";
      const stream = new PassThrough();
      setTimeout(() => stream.end(text), 50);
      const inputs = [
        { stdin: text },
        { stdin: stream },
        { args: ["in.txt"], files: new MemoryFileSystem({ "in.txt": text }) },
      ];
      for (const input of inputs) {
        const { stdout } = await run(image, { device, ...input });
        expect(stdout.toString().match(/\d+/g)).toEqual(["2", "3", "14"]);
      }
    });

    test("an observer hears of kernels, host calls, copies and memory", async () => {
      const [device, image] = [await openFor(target), await imageOf(target, "hello")];
      const heard = { onKernel: [], onHostCall: [], onCopy: [], onMemory: [] };
      const observer = Object.fromEntries(
        Object.entries(heard).map(([name, list]) => [name, (event) => list.push(event)]),
      );
      await run(image, { device, threads: 5, observer });
      expect(heard.onKernel.map(({ name }) => name)).toEqual(["_begin", "_start", "_end"]);
      expect(heard.onHostCall.reduce((lanes, call) => lanes + call.lanes, 0)).toBe(5);
      expect(heard.onCopy).toContainEqual(expect.objectContaining({ direction: "to-device", bytes: 552 }));
      const sizes = (kind) => heard.onMemory.filter(({ event }) => event === kind).map(({ size }) => size);
      expect(sizes("alloc").length).toBeGreaterThan(0);
      expect(sizes("free")).toEqual(sizes("alloc").toReversed());
    });
  });
}
