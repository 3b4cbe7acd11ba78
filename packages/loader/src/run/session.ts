/** The one sequence that `run` and `loadKernels` share: take the device, load, connect, launch, and clean up. */

import type { Image } from "@gpu/codeobject";
import { type Handler, type Handlers, opcodeName } from "@gpu/rpc";
import { declaredNameOf, type HostFunction, handlersOf } from "@gpu/rpc/calls";
import { Libc } from "@gpu/rpc/libc";
import { warmUpDuring } from "../backends/warm-up.ts";
import { LOAD_RULES } from "../device/checks.ts";
import type { Kernel, LoadOptions } from "../device/device.ts";
import { checkGrid } from "../device/grid.ts";
import { LoaderError } from "../errors.ts";
import type { RunObserver } from "../observe/events.ts";
import type { OpenDevice } from "../observe/open-device.ts";
import { watchCalls, watchDevice } from "../observe/watchers.ts";
import { aFunction, aNumber, hasMethods, listOf, must, orNull, type Rules } from "../options.ts";
import { ended, exited, type Outcome, withCheckResults } from "../outcome.ts";
import { Resources } from "../resources.ts";
import { type Connection, connect, together } from "./connection.ts";
import type { DeviceLock } from "./device-lock.ts";
import { drive } from "./drive.ts";
import { createHost, HOST_RULES, type HostOptions, type ProgramHost } from "./host.ts";
import { imageFor } from "./images.ts";
import { INTERRUPT_RULES, type Interruption, type InterruptOptions } from "./interruption.ts";
import { KernelRun, type LaunchContext } from "./kernel-run.ts";
import type { Text } from "./main-arguments.ts";
import { salvageOutput, settleOutput } from "./output.ts";
import { type Plan, widthOf } from "./plan.ts";
import { loadProgram, type Program } from "./program.ts";
import { freeInSlices, heapForMalloc, heapWithCallers, unfreedBlocks } from "./program-heap.ts";
import type { RocmOptions, RocmServices } from "./rocm.ts";
import { shareSlot } from "./slots.ts";

export interface SessionOptions extends LoadOptions, HostOptions, InterruptOptions {
  /** What the program may call through a header from `cHeader`. An exception in one ends the run, and is rethrown. */
  readonly calls?: readonly HostFunction[] | undefined;
  /** Raw access to the ports, for protocols of your own or in place of libc's calls. */
  readonly handlers?: Handlers | undefined;
  readonly observer?: RunObserver | undefined;
  /** How many processes may use a real GPU at once, among those that set this. The default, 0, does not queue. */
  readonly slots?: number | undefined;
  /** Hears what a user should know but that is no error, such as that a kernel's waves are stuck. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

const ROCM_ARGUMENTS = /^hidden_(hostcall_buffer|printf_buffer|heap_v1|multigrid_sync_arg|default_queue)$/;

const isHandlerEntry = (entry: unknown) =>
  Array.isArray(entry) && typeof entry[0] === "number" && typeof entry[1] === "function";

export const SESSION_RULES: Rules<SessionOptions> = {
  ...LOAD_RULES,
  ...HOST_RULES,
  ...INTERRUPT_RULES,
  calls: listOf(must("the result of hostCall or waveHostCall", (call) => hasMethods(call, "handler"))),
  handlers: (value, name) =>
    new Map(listOf(must("an opcode and a function", isHandlerEntry))(value, name) as [number, Handler][]),
  observer: orNull(must("an object", (value) => typeof value === "object" && !Array.isArray(value))),
  slots: orNull(aNumber("a whole number", (count) => count >= 0)),
  onNotice: orNull(aFunction),
};

export interface SessionRequest {
  readonly device: OpenDevice;
  /** The session waits for this, but its caller releases it. */
  readonly lock: DeviceLock;
  /** If set, the device is closed with the session, before another process gets its slot. */
  readonly closesDevice: boolean;
  /** If set, the caller has no way to write to the program's memory, so a deadlock is for good and ends the launch. */
  readonly isSelfContained: boolean;
  readonly images: readonly Image[];
  /** Makes the session's first plan, whose width must cover any later one. */
  plan(program: Program, envp: readonly Text[]): Plan;
}

/** Returns nothing if `interruption` came first. Its clock starts once the device is ready. */
export async function openSession(
  request: SessionRequest,
  options: SessionOptions,
  interruption: Interruption,
): Promise<Session | undefined> {
  const { device, lock } = request;
  const { calls = [], handlers = [], observer, onNotice, slots = 0 } = options;
  using resources = new Resources();

  if (lock.acquired) await interruption.during(lock.acquired);
  const cancelled = () => interruption.cause !== undefined;
  const slot = await shareSlot(device.info, { count: slots, cancelled, onNotice });
  if (slot) resources.use(slot);
  if (observer) watchDevice(device, resources, observer);
  if (request.closesDevice) resources.use(device);
  const host = createHost(options, resources, slot?.env);
  if (!interruption.cause) await interruption.during(warmUpDuring(device.start()));
  if (interruption.cause) return undefined;

  interruption.startClock();
  const program = loadProgram(device, imageFor(device, request.images), options);
  resources.use(program.resources);
  // An emulator's memory goes with it all at once, whereas freeing millions of blocks would outlast any timeout.
  if (request.closesDevice && device.info.emulated) program.resources.disown(program.heap);
  const plan = request.plan(program, host.envp);
  const { checkedHeap } = program;
  const heap = checkedHeap ? heapWithCallers(checkedHeap, () => connection) : heapForMalloc(program, options);
  const libc = resources.use(
    new Libc({ ...host.host, heap }, { nullPointer: program.libc.nullPointer, writeBehind: true }),
  );
  const nameOf = (opcode: number) =>
    calls.find((call) => call.opcode === opcode)?.name ??
    declaredNameOf(opcode, program.image.elf.symbols) ??
    opcodeName(opcode);
  const connection: Connection | undefined = connect(program, {
    ...widthOf(plan),
    nameOf,
    handlers: libc.handlersWith(new Map<number, Handler>([...handlersOf(calls), ...handlers])),
    observer: observer?.onHostCall && watchCalls(observer.onHostCall.bind(observer), nameOf),
  });
  const { isSelfContained } = request;
  const rocm = await rocmServicesFor(program, libc, { waves: widthOf(plan).waves, onNotice });
  const [first, second] = [connection?.server, rocm?.server].filter((each) => each !== undefined);
  const server = first && second ? together([first, second]) : first;
  const context = { program, libc, connection, rocm, server, nameOf, isSelfContained, observer, onNotice };
  return new Session(context, host, plan, resources.move());
}

/** A program with `main` has LLVM's libc for all this, though its kernels list every hidden argument. */
function rocmServicesFor(
  program: Program,
  libc: Libc,
  options: RocmOptions,
): Promise<RocmServices> | undefined {
  const { image } = program;
  if (image.vendor !== "amd" || program.libc.dialect) return undefined;
  const wantsServices = image.kernels.some((kernel) =>
    kernel.arguments.some(({ kind }) => ROCM_ARGUMENTS.test(kind)),
  );
  if (!wantsServices) return undefined;
  return import("./rocm.ts").then(({ RocmServices }) => new RocmServices(program, image, libc, options));
}

/** A program on a device, with the libc that serves it. Disposing reports its end, and frees all that it holds. */
export class Session implements AsyncDisposable {
  readonly program: Program;
  readonly host: ProgramHost;
  readonly firstPlan: Plan;
  /** This names a kernel that did not simply return, after which the program's state is unknown. */
  unfinishedKernel: string | undefined;

  readonly #context: LaunchContext;
  readonly #resources: Resources;
  readonly #announced = new WeakSet<Kernel>();

  constructor(context: LaunchContext, host: ProgramHost, firstPlan: Plan, resources: Resources) {
    this.program = context.program;
    this.host = host;
    this.firstPlan = firstPlan;
    this.#context = context;
    this.#resources = resources;
  }

  /** Launches the plan's kernels until one ends the program. However that goes, what it printed is written out. */
  async execute(plan: Plan, interruption: Interruption): Promise<Outcome> {
    const { libc, server, rocm, observer } = this.#context;
    for (const { kernel, grid } of plan.steps) checkGrid(grid, this.program.device.info, kernel);
    if (observer?.onKernelLoaded) this.#announce(plan, observer);

    let outcome: Outcome | undefined;
    try {
      for (const step of plan.steps) {
        if (interruption.cause) outcome ??= ended(interruption.cause.kind, interruption.cause.text);
        if (outcome) break;
        const kernel = new KernelRun(this.#context, step, interruption);
        this.unfinishedKernel = step.kernel.name;
        try {
          const ending = kernel.outcomeOf(await drive(kernel.launch, kernel));
          if (ending) outcome = await ending;
          else this.unfinishedKernel = undefined;
        } catch (error) {
          throw await kernel.explain(error);
        } finally {
          kernel.close();
        }
      }
      outcome ??= exited(plan.finish?.() ?? 0);
    } catch (error) {
      throw await this.#withFindings(await salvageOutput(error, libc, interruption));
    }
    if (server || rocm) outcome = await settleOutput(outcome, libc, interruption);
    const results = this.program.device.takeCheckResults(this.program.symbolizer);
    return results ? withCheckResults(outcome, await results) : outcome;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _resources = this.#resources;
    const { device, heap, fallbacksAtStart } = this.program;
    this.#context.observer?.onEnd?.({
      device: device.info,
      copyFallbacks: device.copyFallbacks - fallbacksAtStart,
      unfreed: unfreedBlocks(this.program),
    });
    if (this.program.resources.owns(heap)) await freeInSlices(heap);
  }

  /** What the checks found before an error goes with it, and not with the device's next launch. */
  async #withFindings(error: unknown): Promise<unknown> {
    const results = await this.program.device.takeCheckResults(this.program.symbolizer);
    if (!results || !(error instanceof LoaderError)) return error;
    const outcome = error.outcome && { outcome: withCheckResults(error.outcome, results) };
    return Object.assign(error, { findings: results.findings }, outcome);
  }

  #announce({ steps }: Plan, observer: RunObserver): void {
    for (const { kernel } of steps) {
      if (this.#announced.has(kernel)) continue;
      this.#announced.add(kernel);
      observer.onKernelLoaded?.({ name: kernel.name, resources: kernel.resources });
    }
  }
}
