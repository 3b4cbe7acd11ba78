import { readImage } from "@gpu/codeobject";
import { describe, expect, test } from "vitest";
import { loadKernels, run } from "../../src/index.ts";
import { imageOf, openFor, type Target } from "./target.ts";

const ONE_THREAD = { blocks: [1, 1, 1], threads: [1, 1, 1] };
const UNMAPPED = 0x100n;
const disposed = (resource) => {
  resource[Symbol.dispose]();
  return resource;
};

/** Holds that every back end gives the same code for the same mistake. None of them depends on what GPU code does. */
export function mistakesContract(target: Target) {
  async function setUp() {
    const [device, image] = [await openFor(target), await imageOf(target, "kernels")];
    return { device, image, block: device.allocate(16, "device") };
  }
  const launching =
    (name, options) =>
    async ({ device, image, block }) => {
      await using kernels = await loadKernels(device, image);
      await kernels.launch(name, { args: [block], ...options });
    };
  const running =
    (name, options) =>
    async ({ device }) =>
      run(await imageOf(target, name), { device, ...options });

  const mistakes = {
    BAD_ARGUMENT: {
      "an unknown kind of memory": ({ device }) => device.allocate(8, "texture"),
      "an allocation of no bytes": ({ device }) => device.allocate(0, "host"),
      "a pin of no bytes": ({ device }) => device.pin(new Uint8Array()),
      "a view of device memory": ({ device, block }) => device.view(block),
      "a view of freed memory": ({ device }) => device.view(disposed(device.allocate(8, "host"))),
      "a number in place of an address": ({ device }) => device.read(4096, 4),
      "a write past the end of an allocation": ({ device, block }) =>
        device.write(block, new Uint8Array(block.size + 1)),
      "an array of another type": ({ device }) => device.array(Float32Array, 2).write(new Int32Array(2)),
      "an array with no length": ({ device }) => device.array(Float32Array),
      "a read with no size": ({ device, block }) => device.read(block.address),
      "a write of a plain array": ({ device, block }) => device.write(block.address, [1, 2]),
      "a write to no allocation": ({ device }) => device.write(UNMAPPED, new Uint8Array(4)),
      "a read from no allocation": ({ device }) => device.read(UNMAPPED, 4),
      "a copy from no allocation": ({ device, block }) => device.copy(block.address, UNMAPPED, 4),
      "a look-up in an unloaded module": ({ device, image }) =>
        disposed(device.load(image)).symbol("counter"),
      "a launch from an unloaded module": ({ device, image }) => {
        const module = device.load(image);
        const kernel = module.kernel("nothing");
        disposed(module);
        kernel.launch(ONE_THREAD, new Uint8Array());
      },
      "too few arguments": launching("reverse", { args: [] }),
      "a plain array for a pointer": launching("reverse", { args: [[1, 2]] }),
      "too large a stack": running("endings", { stackSize: 2 ** 30 }),
    },
    BAD_GRID: {
      "too many threads": launching("reverse", { threads: 1025 }),
      "too many blocks": launching("reverse", { blocks: 2 ** 32 }),
      "too much shared memory": launching("reverse", { sharedBytes: 2 ** 20 }),
    },
    BAD_IMAGE: { "a run with no main": running("kernels") },
    NO_KERNEL: { "an absent kernel": launching("absent") },
    OUT_OF_MEMORY: { "more memory than there is": ({ device }) => device.allocate(2 ** 46, "device") },
    WRONG_TARGET: {
      "an image for another GPU": async ({ device }) => {
        const image = readImage(await target.image("kernels"));
        const targetId = { ...image.targetId, processor: "gfx600" };
        device.load(
          Object.create(image, {
            target: { value: "gfx600" },
            targetId: { value: targetId },
            verify: { value() {} },
          }),
        );
      },
    },
  };

  describe("the Device contract: mistakes", () => {
    const cases = Object.entries(mistakes).flatMap(([code, group]) =>
      Object.entries(group).map(([what, make]) => [what, code, make]),
    );
    test.each(cases)("%s is %s, and leaves the device usable", async (_what, code, make) => {
      const context = await setUp();
      await expect(async () => make(context)).rejects.toMatchObject({ name: "LoaderError", code });
      expect([context.device.lost, context.device.read(context.block.address, 4).length]).toEqual([false, 4]);
    });

    test("every use of a closed device is DEVICE_LOST", async () => {
      const { device, image, block } = await setUp();
      const [module, host] = [device.load(image), device.allocate(8, "host")];
      await using kernels = await loadKernels(device, image);
      expect(disposed(device).lost).toBe(true);
      const uses = [
        () => device.allocate(8, "device"),
        () => device.view(host),
        () => device.read(block.address, 4),
        () => device.createHeap(),
        () => device.load(image),
        () => module.kernel("nothing"),
        () => kernels.launch("nothing"),
        () => run(image, { device, kernels: ["nothing"] }),
      ];
      for (const use of uses) await expect(async () => use()).rejects.toMatchObject({ code: "DEVICE_LOST" });
    });
  });
}
