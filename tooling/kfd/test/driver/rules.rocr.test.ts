/** The stand-in keeps the rules of Linux's driver and of the firmware, on which other tests rely. */
import { closeSync, openSync } from "node:fs";
import { constants as os } from "node:os";
import { constants, dispatchPacket, Runtime } from "@gpu/hsa-ffi";
import koffi from "koffi";
import { expect, test } from "vitest";
import { currentRelease, failNext, mappingAt } from "../../dist/index.js";
import { buildKernels } from "../images.ts";
import { nextDispatch, useGpus } from "../support.ts";

const { reclaimsScratch } = currentRelease();
const arch = reclaimsScratch ? "gfx942" : "gfx90a";
useGpus([arch]);

/** From linux/kfd_ioctl.h. */
const CREATE_EVENT = 0xc020_4b08;
const ACQUIRE_VM = 0x4008_4b15;
const FIRST_GPU_ID = 1000;

const ioctl = koffi.load(null).func("int ioctl(int, unsigned long, void *)");

/** Returns the errno, or 0. */
function ask(request: number, args: (node: number) => ArrayBufferView) {
  const node = openSync("/dev/dri/renderD128", "r+");
  const errno = ioctl(node, request, args(node)) === 0 ? 0 : koffi.errno();
  closeSync(node);
  return errno;
}

test("a process has one address space for each GPU", () => {
  using _ = new Runtime();
  expect(ask(ACQUIRE_VM, (node) => Uint32Array.of(node, FIRST_GPU_ID))).toBe(os.errno.EBUSY);
});

test("a process has one event page", () => {
  using _ = new Runtime();
  expect(ask(CREATE_EVENT, () => BigUint64Array.of(1n, 0n, 0n, 0n))).toBe(os.errno.EINVAL);
  expect(ask(CREATE_EVENT, () => new BigUint64Array(4))).toBe(0);
});

test("the runtime survives a question about images, which HIP asks at start-up", () => {
  const IMAGE_1D_MAX_ELEMENTS = 0x3000;
  using runtime = new Runtime();
  expect(runtime.agents[1].numberIfKnown(IMAGE_1D_MAX_ELEMENTS)).toBeDefined();
});

test("a refused allocation takes an idle queue's scratch where it can, and the queue then asks again", async () => {
  using runtime = new Runtime();
  const [, gpu] = runtime.agents;
  using executable = runtime.load(gpu, (await buildKernels({ arch })).bytes);
  using queue = runtime.createQueue(gpu, 64);
  const vram = gpu.pools.find(
    ({ flags }) => flags === constants.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
  );

  function scratchOfNextDispatch() {
    using completion = runtime.createSignal(1);
    const shape = { dimensions: 1, workgroupSize: [1, 1, 1], gridSize: [1, 1, 1], kernargAddress: 0n };
    queue.trySubmit(dispatchPacket({ ...executable.kernel("fixed_stack.kd"), ...shape, completion }));
    const dispatch = nextDispatch();
    dispatch.finish();
    completion.waitBelow(1, 60_000);
    return dispatch.scratch;
  }

  const { address } = scratchOfNextDispatch();
  {
    using _ = failNext("ALLOC_MEMORY_OF_GPU", 100);
    expect(() => vram.allocate(2 ** 26)).toThrow(/hsa_amd_memory_pool_allocate/);
  }
  expect(mappingAt(0, address) === undefined).toBe(reclaimsScratch);
  expect(mappingAt(0, scratchOfNextDispatch().address)).toBeDefined();
});
