import { describe, expect, test } from "vitest";
import { diffImages, inspect, looksLikeReport, parseReport } from "../src/report/index.ts";
import { fixture, thrownBy } from "./support.ts";

const imagesOf = async (name) => (await inspect(fixture(name))).images;
const [lean] = await imagesOf("gfx90a.hsaco");
const [spilling] = await imagesOf("gfx90a-spilling.hsaco");
const named = ({ kernels }, name) => kernels.find((kernel) => kernel.name.includes(name));
const summary = ({ changes }) => changes.map(({ status, target, name }) => `${status} ${target} ${name}`);

describe("inspect", () => {
  test("says what limits occupancy", async () => {
    const [cubin] = await imagesOf("sm_90a-cuda13.cubin");
    expect(named(lean, "store").occupancy).toEqual({ waves: 8, maxWaves: 8, limitedBy: [] });
    expect(named(lean, "tile").occupancy).toEqual({ waves: 4, maxWaves: 8, limitedBy: ["shared-memory"] });
    expect(named(cubin, "pressure").occupancy).toEqual({ waves: 48, maxWaves: 64, limitedBy: ["registers"] });
  });

  test("gives no figures for PTX", async () => {
    const [ptx] = await imagesOf("sm_75.ptx");
    expect(named(ptx, "recurse")).toMatchObject({
      demangledName: "recurse(int*)",
      registers: null,
      spills: null,
    });
  });

  test.each([
    ["gfx90a.hsaco", true],
    ["gfx906-v3.hsaco", null],
    ["sm_80.o", true],
  ])("does not call the stack of a recursive kernel in %s fixed", async (file, dynamicStack) => {
    expect(named((await imagesOf(file))[0], "recurse").dynamicStack).toBe(dynamicStack);
  });
});

describe("diffImages", () => {
  test("finds the one kernel that changed", () => {
    const { changes, unchanged } = diffImages([lean], [spilling]);
    expect(unchanged).toBe(3);
    expect(changes).toMatchObject([{ status: "changed", name: "_Z8pressurePVf", after: { spills: 18 } }]);
    expect(changes[0].figures).toEqual(["registers", "scalarRegisters", "spills", "stackBytes"]);
  });

  test("pairs copies of a kernel whatever their order", () => {
    expect(diffImages([lean, spilling], [spilling, lean])).toEqual({ changes: [], unchanged: 8 });
    expect(summary(diffImages([lean, spilling], [spilling, spilling]))).toEqual([
      "changed gfx90a:xnack- _Z8pressurePVf",
    ]);
  });

  test.each([
    ["__nv_static_4__abc__Z1kv", "__nv_static_4__def__Z1kv"],
    ["_ZN14_GLOBAL__N__121kEv", "_ZN14_GLOBAL__N__341kEv"],
    ["_ZL1kv.intern.12ab", "_ZL1kv.intern.34cd"],
  ])("takes %s and %s for one kernel", (...names) => {
    const [before, after] = names.map((name) => [{ ...lean, kernels: [{ ...lean.kernels[0], name }] }]);
    expect(diffImages(before, after)).toEqual({ changes: [], unchanged: 1 });
  });

  test("tells added and removed kernels from those that can no longer be read", () => {
    const one = { ...lean, kernels: [named(lean, "store")] };
    const other = { ...one, target: "gfx908" };
    const opaque = { format: "bitcode", target: "gfx908", kernels: null };
    expect(summary(diffImages([one], [one, other]))).toEqual(["added gfx908 store"]);
    expect(summary(diffImages([one, other], [one]))).toEqual(["removed gfx908 store"]);
    expect(summary(diffImages([one, other], [one, opaque]))).toEqual(["unknown gfx908 store"]);
  });

  test("pairs a family's cubin with one that was saved or extracted without its f", () => {
    const [plain, family] = ["sm_100", "sm_100f"].map((target) => ({ format: "cubin", target }));
    const { changes } = diffImages([lean, { ...lean, ...plain }], [lean, { ...spilling, ...family }]);
    expect(changes).toMatchObject([{ status: "changed", target: "sm_100f" }]);
  });

  test("compares two builds for one target each, even if it is not the same", () => {
    const { changes } = diffImages([lean], [{ ...spilling, target: "gfx942" }]);
    expect(changes).toMatchObject([{ status: "changed", target: "gfx90a:xnack- -> gfx942" }]);
  });
});

describe("parseReport", () => {
  const json = JSON.stringify({ schemaVersion: 1, images: [spilling] }, null, "\t").replaceAll("\n", "\r\n");

  test("reads a report that was saved by a Windows shell and then edited", () => {
    const bytes = Buffer.from(`\ufeff// baseline\r\n${json}`, "utf16le");
    expect(looksLikeReport(bytes)).toBe(true);
    expect(diffImages(parseReport(bytes), [spilling])).toEqual({ changes: [], unchanged: 4 });
  });

  test.each([
    ["is not valid JSON in line 3", json.replace("1,", "1")],
    ["schemaVersion is missing", "{}"],
    ["schema version 2", json.replace('Version": 1', 'Version": 2')],
    ["images[0].kernels[3].spills is not a whole number", json.replace('"spills": 18', '"spills": -1')],
    ["images[0].kernels[0].spills is missing", json.replace('"spills"', '"spils"')],
  ])("says: %s", (message, text) => {
    expect(thrownBy(() => parseReport(Buffer.from(text))).message).toContain(message);
  });
});
