/** Gives HIP's and OpenCL's kernels what their own runtimes would: `printf`, `assert` and `malloc`. */

import type { AmdgpuImage } from "@gpu/codeobject";
import type { HiddenArguments } from "@gpu/codeobject/launch";
import type { Libc } from "@gpu/rpc/libc";
import { HostcallServer, PrintfBuffer } from "@gpu/rpc/rocm";
import type { Fault } from "../device/device.ts";
import type { Service } from "./drive.ts";
import type { Program } from "./program.ts";

/** These are the sizes that ROCm's runtime gives them. */
const PRINTF_BUFFER_BYTES = 4 * 1024 * 1024;
const HEAP_STATE_BYTES = 128 * 1024;
/** A fault below this address comes from a null pointer. */
const NULL_PAGE_BYTES = 4096n;

/** Hidden arguments that stay null, and what a kernel wants each for. */
const UNSERVED = new Map([
  ["hidden_multigrid_sync_arg", "a cooperative launch, for synchronising its whole grid"],
  ["hidden_default_queue", "OpenCL's queue on the device, for enqueue_kernel"],
]);
const UNLOWERED_PRINTF =
  "the compiler has left this printf as the device library's placeholder; build with -Xclang -mlink-builtin-bitcode-postopt";

export interface RocmOptions {
  /** The most waves that any launch has. */
  readonly waves: number;
  readonly onNotice: ((message: string) => void) | undefined;
}

/** It sets up only what the image's kernels ask for. The program owns the memory. */
export class RocmServices {
  /** Pass these to every launch. */
  readonly hidden: HiddenArguments;
  readonly server: Service | undefined;

  readonly #image: AmdgpuImage;
  readonly #hostcalls: HostcallServer | undefined;
  readonly #printfBuffer: PrintfBuffer | undefined;
  readonly #onNotice: RocmOptions["onNotice"];

  constructor({ device, resources, heap }: Program, image: AmdgpuImage, libc: Libc, options: RocmOptions) {
    const hidden: Record<`hidden_${string}`, bigint> = {};
    const provide = (kind: `hidden_${string}`, size: number, memory: "host" | "device") => {
      if (!image.kernels.some((kernel) => kernel.arguments.some((each) => each.kind === kind)))
        return undefined;
      const allocation = resources.use(device.allocate(size, memory));
      hidden[kind] = allocation.address;
      return allocation;
    };

    const waves = Math.min(options.waves, device.info.residentWaves);
    const packets = provide("hidden_hostcall_buffer", HostcallServer.sizeFor(waves), "host");
    const hostcalls =
      packets && new HostcallServer(device.view(packets), { address: packets.address, waves, libc, heap });
    const records = provide("hidden_printf_buffer", PRINTF_BUFFER_BYTES, "host");
    const formats = image.metadata.flatMap((note) => note["amdhsa.printf"] ?? []).map(String);
    const heapState = provide("hidden_heap_v1", HEAP_STATE_BYTES, "device");
    if (heapState) device.write(heapState.address, new Uint8Array(HEAP_STATE_BYTES));

    this.hidden = hidden;
    this.server = hostcalls && serviceOf(hostcalls);
    this.#image = image;
    this.#hostcalls = hostcalls;
    this.#printfBuffer = records && new PrintfBuffer(device.view(records), formats, libc);
    this.#onNotice = options.onNotice;
  }

  /** Whether an `assert` has printed its message. It traps next. */
  get hasFailedAssert(): boolean {
    return this.#hostcalls?.sawAssert ?? false;
  }

  /** Call this when a kernel has ended, in whatever way. */
  collectOutput(): void {
    if (this.#printfBuffer?.collect() === false)
      this.#onNotice?.(
        `some of the kernel's printf may be missing: its buffer of ${PRINTF_BUFFER_BYTES} bytes is full or damaged`,
      );
  }

  /** Says so if a fault comes from something that is not served here, and not from the kernel's own mistake. */
  explain({ address, location }: Fault, kernelName: string): string[] {
    if (address === undefined || address >= NULL_PAGE_BYTES) return [];
    if (location?.frames[0]?.function === "__printf_alloc") return [UNLOWERED_PRINTF];
    const kernel = this.#image.kernels.find(({ name }) => name === kernelName);
    const wanted = kernel?.arguments.flatMap(({ kind }) => UNSERVED.get(kind) ?? []) ?? [];
    // Where the compiler cannot tell what a kernel uses, it lists everything.
    if (wanted.length !== 1) return [];
    return [`the kernel asks for ${wanted[0]}, which is not served here. Run its host program instead`];
  }
}

/** Every call is answered in one turn, so none is ever pending. */
function serviceOf(hostcalls: HostcallServer): Service {
  return {
    pollUntilBusy: () => hostcalls.poll(),
    pending: () => [],
    setLanes() {},
    get waitingForHost() {
      return Number(hostcalls.isWaitingForReader);
    },
  };
}
