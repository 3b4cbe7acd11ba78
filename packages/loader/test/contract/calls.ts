import { signatures } from "@gpu-tooling/device-client";
import { describe, expect, test } from "vitest";
import { hostCall, run, waveHostCall } from "../../src/index.ts";
import { imageOf, openFor, sortedLines, type Target } from "./target.ts";

const THREADS = 70;
const ids = Array.from({ length: THREADS }, (_, id) => id);
const later = () => new Promise((resolve) => setTimeout(resolve, 1));

export function callsContract(target: Target) {
  async function linesOf(mode, options) {
    const device = await openFor(target);
    const { stdout, status } = await run(await imageOf(target, "calls"), {
      device,
      args: [mode],
      threads: THREADS,
      ...options,
    });
    expect(status).toBe(0);
    return sortedLines(stdout);
  }

  describe("the Device contract: host calls in TypeScript", () => {
    test("scalars of every type, over more than one packet", async () => {
      const mix = hostCall("mix", signatures.mix, ({ id, ...rest }) => {
        expect(rest).toEqual({
          a: -1,
          b: 2 ** 32 - 1,
          c: -(2n ** 40n),
          d: 2n ** 64n - 1n,
          e: 0.5,
          f: 0.25,
          g: 7,
          h: 8,
        });
        return id + 0.25;
      });
      expect(await linesOf("scalars", { calls: [mix] })).toEqual(ids.map((id) => `${id} ${id}.25`).sort());
    });

    test("strings and bytes both ways, from async handlers, cut to the caller's buffer", async () => {
      const greet = hostCall("greet", signatures.greet, async ({ name, times }) => {
        await later();
        return name + "!".repeat(2 * times);
      });
      const flip = hostCall("flip", signatures.flip, ({ data }) => data.reverse());
      const line = (id) => `${id} ${id % 2 ? "64 Zoë" : "60 "}${"!".repeat(60)} 21 abc ${id},255,0`;
      expect(await linesOf("strings", { calls: [greet, flip] })).toEqual(ids.map(line).sort());
    });

    test("a wave's handler gets its active lanes together", async () => {
      let waves = 0;
      const rank = waveHostCall("rank", signatures.rank, async (lanes) => {
        waves++;
        return lanes.map(({ id }) => 3 * id);
      });
      const expected = ids.filter((id) => id % 3).map((id) => `${id} ${3 * id}`);
      expect(await linesOf("wave", { calls: [rank] })).toEqual(expected.sort());
      expect(waves).toBeLessThanOrEqual(3);
    });

    test("a handler can ask which lane called", async () => {
      const signature = signatures.rank;
      const expected = ids
        .filter((id) => id % 3)
        .map((id) => `${id} ${id % 32}`)
        .sort();
      const ofThread = hostCall("rank", signature, (_args, { lane }) => lane % 32);
      const ofWave = waveHostCall("rank", signature, (_lanes, callers) =>
        callers.map(({ lane }) => lane % 32),
      );
      for (const rank of [ofThread, ofWave])
        expect(await linesOf("wave", { calls: [rank] })).toEqual(expected);
    });

    test("a raw handler serves a protocol of its own", async () => {
      const double = (port) => {
        for (const lane of port.lanes) port.setUint64(lane, 0, 2n * port.uint64(lane, 0));
      };
      const handlers = new Map([[0x1234, double]]);
      expect(await linesOf("raw", { handlers })).toEqual(ids.map((id) => `${id} ${2 * id}`).sort());
    });
  });
}
