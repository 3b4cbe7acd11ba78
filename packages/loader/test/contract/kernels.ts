import { describe, expect, test } from "vitest";
import { loadKernels, run } from "../../src/index.ts";
import { callsContract } from "./calls.ts";
import { mistakesContract } from "./mistakes.ts";
import { programsContract } from "./programs.ts";
import { bytesOf, imageOf, openFor, type Target, wordsOf } from "./target.ts";

/** The part of the `Device` contract that runs GPU code. Nothing here faults, since that costs CUDA its device. */
export function kernelContract(target: Target) {
  async function load() {
    const device = await openFor(target);
    return { device, image: await imageOf(target, "kernels") };
  }

  describe("the Device contract: kernels", () => {
    test("arguments of every size reach the kernel", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image);
      using from = device.allocate(400, "device");
      using to = device.allocate(800, "host");
      device.write(from.address, bytesOf(Float32Array.from({ length: 100 }, (_, i) => i)));
      device.view(to).fill(0);

      const args = [{ i8: -3 }, from, { f32: 0.5 }, to, { u32: 99 }];
      expect(await kernels.launch("scale", { blocks: 2, threads: 50, args })).toMatchObject({
        kind: "exit",
        status: 0,
      });
      const expected = Array.from({ length: 100 }, (_, i) => (i < 99 ? i / 2 - 3 : 0));
      expect([...new Float64Array(device.view(to).slice().buffer)]).toEqual(expected);
    });

    test("typed arrays are copied in, out, or both ways", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image, { reject: true });
      const [from, to] = [Float32Array.of(9, 1, 2, 3).subarray(1), new Float64Array(3)];
      await kernels.launch("scale", {
        threads: 3,
        args: [{ i8: 1 }, { in: from }, { f32: 2 }, { out: to }, { u32: 3 }],
      });
      expect(to).toEqual(Float64Array.of(3, 5, 7));

      const reversed = async (pass) => {
        const values = Uint32Array.of(1, 2, 3);
        await kernels.launch("reverse", { threads: 3, sharedBytes: 12, args: [pass(values)] });
        return [...values].join("");
      };
      const asBytes = (values) => new Uint8Array(values.buffer);
      for (const pass of [(values) => values, (inOut) => ({ inOut }), asBytes])
        expect(await reversed(pass)).toBe("321");
      expect(await reversed((values) => ({ in: values }))).toBe("123");
    });

    test("a device's array keeps its type and its contents between launches", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image);
      using values = device.array(Uint32Array.of(1, 2, 3, 4));
      for (const threads of [4, 2])
        await kernels.launch("reverse", { threads, sharedBytes: 16, args: [values] });
      expect(values.read()).toEqual(Uint32Array.of(3, 4, 2, 1));
      values.write(Uint32Array.of(7));
      expect(device.read(values, new Uint16Array(3))).toEqual(Uint16Array.of(7, 0, 4));
      expect(device.read(values)).toHaveLength(16);
      using zeros = device.array(BigInt64Array, 2);
      expect([zeros.length, zeros.read()]).toEqual([2, BigInt64Array.of(0n, 0n)]);
    });

    test("every thread of a 3D grid runs once", async () => {
      const { device, image } = await load();
      const [length, places] = [new Uint8Array(4), new Uint8Array(4 * 12 * 105)];
      const kernels = [{ name: "locate", args: [{ buffer: length }, { buffer: places }] }];
      await run(image, { device, kernels, blocks: [2, 3, 2], threads: [5, 7, 3] });

      const coordinates = (extent) =>
        extent.reduceRight(
          (all, count) => all.flatMap((high) => Array.from({ length: count }, (_, low) => high * 16 + low)),
          [0],
        );
      const expected = coordinates([5, 7, 3, 2, 3, 2]);
      expect(wordsOf(places).sort((a, b) => a - b)).toEqual(expected);
    });

    test("globals are constructed once, and last from launch to launch", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image);
      expect(wordsOf(kernels.read("counter"))).toEqual([110]);
      kernels.write("counter", bytesOf(Uint32Array.of(1000)));
      await Promise.all([1, 2, 3].map((blocks) => kernels.launch("count", { blocks, threads: 33 })));
      expect(wordsOf(kernels.read("counter"))).toEqual([1000 + 6 * 33]);
    });

    test("a block gets the dynamic shared memory that is asked for, within the limit", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image);
      using values = device.allocate(400, "device");
      const ascending = Array.from({ length: 100 }, (_, i) => i);
      device.write(values.address, bytesOf(Uint32Array.from(ascending)));
      const launch = (sharedBytes) =>
        kernels.launch("reverse", { threads: 100, sharedBytes, args: [values] });
      await expect(launch(2 ** 20)).rejects.toMatchObject({ code: "BAD_GRID" });
      await launch(400);
      expect(wordsOf(device.read(values.address, 400))).toEqual(ascending.toReversed());
    });

    test("while a kernel runs, the event loop turns and memory can be used", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image);
      const mine = new Uint32Array(1024);
      using pinned = device.pin(bytesOf(mine));
      const running = kernels.launch("await_host", { args: [pinned] });
      await new Promise((resolve) => setTimeout(resolve, 50));
      for (const kind of ["device", "host"] as const) {
        using block = device.allocate(4, kind);
        device.write(block.address, Uint8Array.of(41, 0, 0, 0));
        if (kind === "host") mine[0] = device.read(block.address, 1)[0];
      }
      await running;
      expect(mine[1]).toBe(42);
    });

    test("a typed array of any kind counts for its bytes", async () => {
      const { device, image } = await load();
      const values = Uint32Array.of(300, 70_000, 5);
      await run(image, {
        device,
        threads: 3,
        sharedBytes: 12,
        kernels: [{ name: "reverse", args: [{ buffer: values }] }],
      });
      expect([...values]).toEqual([5, 70_000, 300]);

      await using kernels = await loadKernels(device, image);
      kernels.write("counter", Uint32Array.of(70_000));
      expect(wordsOf(kernels.read("counter"))).toEqual([70_000]);
    });

    test("a C++ kernel goes by its symbol, its name or its signature", async () => {
      const [device, image] = [await openFor(target), await imageOf(target, "overloads")];
      const out = new Uint32Array(1);
      await run(image, { device, kernels: [{ name: "only", args: [{ buffer: out }] }] });
      expect(out[0]).toBe(1);

      await using kernels = await loadKernels(device, image);
      using block = device.allocate(4, "device");
      const stored = async (name, ...rest) => {
        await kernels.launch(name, { args: [block, ...rest] });
        return wordsOf(device.read(block.address, 4))[0];
      };
      expect(await stored("_Z5storePj")).toBe(2);
      expect(await stored("store(unsigned int*, unsigned int)", { u32: 7 })).toBe(7);
      await expect(stored("store")).rejects.toThrow(
        /several kernels are named store; .*store\(unsigned int\*\) \(_Z5storePj\)/,
      );
    });

    test("a kernel whose device is closed under it has not succeeded", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image);
      const mine = new Uint32Array(1024);
      const running = kernels.launch("await_host", { args: [device.pin(mine)] });
      device[Symbol.dispose]();
      // CUDA cannot stop a kernel, so this one is let go.
      mine[0] = 1;
      await expect(running).rejects.toMatchObject({ code: "DEVICE_LOST" });
    });

    test("what cannot be launched is named, and costs nothing", async () => {
      const { device, image } = await load();
      await using kernels = await loadKernels(device, image);
      const scale = (...args) => kernels.launch("scale", { args });
      await expect(kernels.launch("sale")).rejects.toThrow(/no kernel sale; it has .*scale/);
      await expect(kernels.launch("count", { threads: [64, 64] })).rejects.toThrow(
        "cannot launch 4096 threads in a block",
      );
      await expect(scale()).rejects.toThrow("scale takes 5 arguments, not 0");
      await expect(scale({ i8: 128 }, null, { f32: 1 }, null, { u32: 0 })).rejects.toThrow(
        "128, which does not fit in i8",
      );
      await expect(scale({ i8: 1 }, null, { f64: 1 }, null, { u32: 0 })).rejects.toThrow(
        "has 4 bytes, but f64 has 8",
      );
      await expect(scale({ i8: 1 }, null, 1, null, { u32: 0 })).rejects.toThrow("needs its C type");
      expect(() => kernels.write("counter", new Uint8Array(5))).toThrow("has 4 bytes, not 5");
      expect((await kernels.launch("nothing")).status).toBe(0);
    });
  });

  mistakesContract(target);
  programsContract(target);
  callsContract(target);
}
