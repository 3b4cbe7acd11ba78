import { escapeText, type Image } from "@gpu/codeobject";
import { type Handler, type Handlers, opcodeName, RpcError } from "@gpu/rpc";
import { declaredClient, type HostFunction, handlersOf } from "@gpu/rpc/calls";
import { type Host, Libc } from "@gpu/rpc/libc";
import type { Heap, Launch, LoadOptions, Module } from "../device/device.ts";
import { checkGrid } from "../device/grid.ts";
import { LoaderError } from "../errors.ts";
import type { RunObserver } from "../observe/events.ts";
import type { WatchedDevice } from "../observe/watched-device.ts";
import { unfreedBlocks, watchCalls } from "../observe/watchers.ts";
import { Resources } from "../resources.ts";
import { connect, type Width } from "./connection.ts";
import { buildConstructorArrays } from "./constructors.ts";
import { detectClient, nullPointerText } from "./dialect.ts";
import { drive, type Service } from "./drive.ts";
import { describePending, drainOutput, outcomeOfEnding, outcomeOfFault } from "./endings.ts";
import type { Interruption } from "./interruption.ts";
import { ended, type Outcome } from "./outcome.ts";
import type { Loaded, Step } from "./plan.ts";
import { words } from "./words.ts";

export interface SessionOptions extends LoadOptions {
  /** What the program may call through a header from `cHeader`. An exception in one ends the run, and is rethrown. */
  readonly calls?: readonly HostFunction[] | undefined;
  /** Raw access to the ports, for protocols of your own or in place of libc's calls. */
  readonly handlers?: Handlers | undefined;
  readonly observer?: RunObserver | undefined;
}

const CLOCK_SYMBOL = "__llvm_libc_clock_freq";

/** An image on a device, with the libc that serves it. */
export class Session implements Loaded, Disposable {
  readonly device: WatchedDevice;
  readonly image: Image;
  readonly module: Module;
  /** All that kernels can touch. */
  readonly resources = new Resources();

  readonly #options: SessionOptions;
  readonly #heap: Heap;
  readonly #libc: Libc;
  readonly #fallbacksAtStart: number;
  #server: Service | undefined;

  constructor(device: WatchedDevice, image: Image, host: Host, options: SessionOptions) {
    this.device = device;
    this.image = image;
    this.#options = options;
    this.#fallbacksAtStart = device.copyFallbacks;
    this.module = this.resources.use(device.load(image, options));
    this.#heap = this.resources.use(device.createHeap(options.heapSize));
    this.#libc = new Libc({ ...host, heap: this.#heap }, { nullPointer: nullPointerText(image) });
  }

  get makesHostCalls(): boolean {
    return this.#server !== undefined;
  }

  /** Readies the module for launches up to this width. */
  prepare(width: Width): void {
    const { device, resources, module, image } = this;
    const { calls = [], handlers = [], observer } = this.#options;
    const declared = image.elf.symbol(declaredClient.symbol) && { ...declaredClient, indirect: false };
    const clients = [detectClient(image), declared].filter((client) => client !== undefined);
    this.#server = connect(this, clients, {
      ...width,
      handlers: new Map<number, Handler>([...this.#libc.handlers, ...handlersOf(calls), ...handlers]),
      observer: observer?.onHostCall && watchCalls(observer.onHostCall.bind(observer), this.#nameOf),
    });
    const { clockFrequency } = device.info;
    const clock = clockFrequency ? module.symbol(CLOCK_SYMBOL) : undefined;
    if (clock && clockFrequency) device.write(clock.address, words(clockFrequency));
    buildConstructorArrays(device, resources, module, image);
  }

  /** Runs one kernel. Returns nothing if it finished and the program may go on. */
  async launch({ kernel, grid, args }: Step, interruption: Interruption): Promise<Outcome | undefined> {
    const { info } = this.device;
    const { observer } = this.#options;
    checkGrid(grid, info, kernel);
    if (interruption.cause) return ended(interruption.cause.kind, interruption.cause.text);

    this.#server?.setLanes(kernel.waveSize);
    const start = observer?.onKernel ? performance.now() : 0;
    const launch = kernel.launch(grid, args());
    let running = true;
    try {
      const shouldStop = () => this.#libc.ending !== undefined || interruption.cause !== undefined;
      const result = await drive(launch, { server: this.#server, lockStep: info.lockStep, shouldStop });
      running = result === "stopped";
      if (this.#libc.ending) return outcomeOfEnding(this.#libc.ending);
      if (typeof result === "object") return outcomeOfFault(result);
      return running ? this.#interrupted(interruption, kernel.name, launch) : undefined;
    } catch (cause) {
      throw cause instanceof RpcError ? new LoaderError("PROTOCOL", cause.message, { cause }) : cause;
    } finally {
      observer?.onKernel?.({ name: kernel.name, grid, start, end: performance.now() });
      if (running) this.#abandon(launch);
    }
  }

  /** Writes out the program's output. Losing some outweighs a normal exit, but no other outcome. */
  async conclude(outcome: Outcome, interruption: Interruption): Promise<Outcome> {
    const written = await drainOutput(this.#libc, interruption);
    const { ending } = this.#libc;
    const { cause } = interruption;
    if (outcome.kind !== "exit") return outcome;
    if (ending?.kind === "output-failed") return outcomeOfEnding(ending);
    return written || !cause
      ? outcome
      : ended(cause.kind, `${cause.text} while the output waited for its reader`);
  }

  /** The same when an error has ended the run, which then outweighs all else. */
  async salvageOutput(interruption: Interruption): Promise<void> {
    await drainOutput(this.#libc, interruption);
  }

  [Symbol.dispose](): void {
    using _resources = this.resources;
    using _libc = this.#libc;
    this.#options.observer?.onEnd?.({
      device: this.device.info,
      copyFallbacks: this.device.copyFallbacks - this.#fallbacksAtStart,
      unfreed: unfreedBlocks(this.image, this.#heap),
    });
  }

  readonly #nameOf = (opcode: number): string =>
    this.#options.calls?.find((call) => call.opcode === opcode)?.name ?? opcodeName(opcode);

  #interrupted({ cause }: Interruption, kernel: string, launch: Launch): Outcome | undefined {
    const pending = describePending(this.#server?.pending() ?? [], this.#nameOf);
    const lines = [`${cause?.text} in the kernel ${escapeText(kernel)}; ${pending}`, ...launch.whereabouts()];
    return cause && ended(cause.kind, lines.join("\n  "));
  }

  #abandon(launch: Launch): void {
    let stopped = false;
    try {
      stopped = launch.abandon();
    } catch {
      // Whatever ended the run says more than a failure to stop it, and the next use of the device will fail too.
    }
    if (!stopped) this.resources.leak();
  }
}
