import { existsSync } from "node:fs";
import { type DeviceInfo, run } from "@gpu/loader";
import { shippedImage } from "../../shipped-images.ts";
import { attempt, type Finding, note } from "./finding.ts";

export const TIMEOUT_MS = 20_000;
const THREADS = 64;

/** The same kernel as the shipped AMD images. NVIDIA's driver compiles it for whichever GPU it has. */
const SQUARES_PTX = `.version 6.3
.target sm_50
.address_size 64
.visible .entry squares(.param .u64 results) {
  .reg .u32 %id, %square;
  .reg .u64 %base, %place;
  ld.param.u64 %base, [results];
  mov.u32 %id, %tid.x;
  mul.lo.u32 %square, %id, %id;
  mad.wide.u32 %place, %id, 4, %base;
  st.u32 [%place], %square;
  ret;
}
\0`;

async function squaresOnCuda(index: number, results: Uint8Array): Promise<void> {
  const { Driver } = await import("@gpu/cuda-ffi");
  const driver = new Driver();
  const gpu = driver.deviceGet(index);
  driver.ctxSetCurrent(driver.devicePrimaryCtxRetain(gpu));
  try {
    const kernel = driver.moduleGetFunction(driver.moduleLoadData(Buffer.from(SQUARES_PTX)), "squares");
    if (kernel === undefined) throw new Error("the driver compiled the kernel, but cannot find it");
    const [stream, address] = [driver.streamCreate(0), driver.memAlloc(results.length)];
    const args = new Uint8Array(BigUint64Array.of(address).buffer);
    driver.launchKernel(kernel, { blocks: [1, 1, 1], threads: [THREADS, 1, 1] }, args, stream);
    driver.memcpyDtoHAsync(results, address, stream);
    driver.streamSynchronize(stream);
  } finally {
    driver.devicePrimaryCtxRelease(gpu);
  }
}

async function squaresFromImage(image: string, device: string, buffer: Uint8Array): Promise<void> {
  const kernels = [{ name: "squares", args: [{ buffer }] }];
  const { status, message } = await run(image, { device, kernels, threads: THREADS, timeoutMs: TIMEOUT_MS });
  if (status !== 0) throw new Error(message);
}

/** Runs a small kernel, which needs no compiler here, and checks what it computed. */
export async function probe({ backend, index, name, target }: DeviceInfo): Promise<Finding> {
  const [device, title] = [`${backend}:${index}`, `${name} (${target})`];
  const image = shippedImage(`squares-${target.replace(/:.*/, "")}`);
  if (backend !== "cuda" && !existsSync(image))
    return note(device, `${title}: no kernel is shipped for this GPU`);
  return attempt(device, async () => {
    const squares = new Uint32Array(THREADS);
    const bytes = new Uint8Array(squares.buffer);
    await (backend === "cuda" ? squaresOnCuda(index, bytes) : squaresFromImage(image, device, bytes));
    if (squares.some((square, id) => square !== id * id))
      throw new Error(`${title} ran a kernel, with wrong results`);
    return `${title} ran a kernel`;
  });
}
