import { hex, RpcError } from "./errors.ts";
import type { Exchange } from "./exchange.ts";
import { type BufferMap, mapBuffer, type Shape, wordsOf } from "./layout.ts";
import { opcodeName } from "./opcodes.ts";
import { loadAcquire, storeRelease } from "./ordering.ts";
import { markSlotsIdle, Port } from "./port.ts";
import { StringPool } from "./strings.ts";

/** Starts with the call's first packet in hand. When it ends, the port goes back to the device. */
export type Handler = ((port: Port) => Exchange) | ((port: Port) => void);

/** The handler for each opcode that a server takes. */
export type Handlers = ReadonlyMap<number, Handler>;

/** Hears each call begin and end. */
export interface CallObserver {
  /** A wave has opened this port, and the handler has not run yet. */
  opened(port: Port): void;
  /** The handler has finished with this port. */
  closed(port: Port): void;
}

/** The shape of a server's buffer, and what it does with each call. */
export interface ServerOptions extends Shape {
  /** Names a call in the messages of errors. The default knows only libc's calls. */
  readonly nameOf?: ((opcode: number) => string) | undefined;
  readonly handlers: Handlers;
  readonly observer?: CallObserver | undefined;
}

/** A call that is in progress, and whose move it is. */
export interface PendingCall {
  readonly port: number;
  readonly opcode: number;
  readonly waitingFor: "host" | "device";
}

interface PortState {
  readonly port: Port;
  exchange: Exchange | undefined;
  waitingForHost: boolean;
}

/** Keeps a state for each port and advances whichever is ready, so no port ever waits for another. */
export class Server {
  readonly #options: ServerOptions;
  readonly #opcodeMask: number;
  readonly #ints: Int32Array;
  readonly #serverMailboxes: Int32Array;
  readonly #clientMailboxes: Int32Array;
  /** Each client mailbox as it was when we last took its port. */
  readonly #taken: Int32Array;
  readonly #states: (PortState | undefined)[];
  readonly #pool = new StringPool();
  readonly #resumptions: (() => void)[] = [];
  #map: BufferMap;
  #laneCount: number;
  #waitingForHost = 0;
  #lastMask = { low: 0, high: 0, lanes: [] as readonly number[] };

  /** Clears `buffer`, so make the server before the device starts. `lanes` is the most that any kernel has. */
  constructor(buffer: Uint8Array, options: ServerOptions) {
    const { ports } = options;
    const map = mapBuffer(options);
    const mailboxes = (offset: number) => this.#ints.subarray(offset / 4, offset / 4 + ports);
    const { protocol, lanes, handlers, observer, nameOf } = options;
    // A copy has one shape whatever the caller passed, which keeps compiled code valid from server to server.
    this.#options = { protocol, ports, lanes, handlers, observer, nameOf };
    this.#opcodeMask = protocol.opcodeBits === 16 ? 0xffff : -1;
    this.#map = map;
    this.#laneCount = options.lanes;
    this.#ints = wordsOf(buffer, map).fill(0);
    this.#serverMailboxes = mailboxes(map.serverMailboxes);
    this.#clientMailboxes = mailboxes(map.clientMailboxes);
    this.#taken = new Int32Array(ports);
    this.#states = new Array(ports).fill(undefined);
    markSlotsIdle(this.#ints, map.slots(0));
  }

  /** How many calls wait for a promise. They can go on only after the event loop has had a turn. */
  get waitingForHost(): number {
    return this.#waitingForHost;
  }

  /** Sets the wave size of the next kernel. Call it only while no kernel runs. */
  setLanes(lanes: number): void {
    if (lanes === this.#laneCount) return;
    if (lanes > this.#options.lanes) {
      throw new RpcError(
        "BAD_BUFFER",
        `the RPC buffer has room for ${this.#options.lanes} lanes, not ${lanes}`,
      );
    }
    this.#map = mapBuffer({ ...this.#options, lanes });
    this.#laneCount = lanes;
    this.#lastMask = { low: 0, high: 0, lanes: [] };
  }

  /** Gives each ready port one turn, and returns how many there were. It throws what a handler throws. */
  poll(): number {
    let turns = this.#resumptions.length;
    if (turns > 0) for (const resume of this.#resumptions.splice(0)) resume();

    const mailboxes = this.#clientMailboxes;
    const taken = this.#taken;
    for (let index = 0; index < taken.length; index++) {
      // A plain read keeps the scan cheap; `#take` reads again with acquire order.
      if (mailboxes[index] !== taken[index]) {
        this.#take(index);
        turns++;
      }
    }
    return turns;
  }

  /** Polls until some port has had a turn, `scans` times at most. It answers sooner than a loop that does more. */
  pollUntilBusy(scans: number): number {
    let turns = 0;
    for (let scan = 0; turns === 0 && scan < scans; scan++) turns = this.poll();
    return turns;
  }

  /** The calls that have begun and not ended. */
  pending(): PendingCall[] {
    return this.#states.flatMap((state) => {
      if (!state?.exchange) return [];
      const waitingFor = state.waitingForHost ? "host" : "device";
      return [{ port: state.port.index, opcode: state.port.opcode, waitingFor } as const];
    });
  }

  #take(index: number): void {
    const state = this.#states[index] ?? this.#addState(index);
    const mailbox = loadAcquire(this.#clientMailboxes, index);
    if (mailbox >>> 0 > 1 || state.waitingForHost) {
      const deed = `wrote ${hex(mailbox >>> 0)} to the mailbox of RPC port ${index}`;
      throw new RpcError(
        "BAD_HANDSHAKE",
        `the program ${deed} against the protocol; it may have corrupted memory`,
      );
    }
    this.#taken[index] = mailbox;
    state.port.startTurn();
    if (state.port.continueStrings()) {
      this.#handBack(index);
      return;
    }
    try {
      state.exchange ??= this.#open(state.port) ?? undefined;
      this.#settle(state, state.exchange?.next());
    } catch (error) {
      throw inCall(error, state.port, this.#options);
    }
  }

  #addState(index: number): PortState {
    const state = {
      port: new Port(index, this.#ints, this.#pool),
      exchange: undefined,
      waitingForHost: false,
    };
    this.#states[index] = state;
    return state;
  }

  #open(port: Port): ReturnType<Handler> {
    const { handlers, observer } = this.#options;
    const header = this.#map.header(port.index) >>> 2;
    const opcode = ((this.#ints[header + 2] as number) & this.#opcodeMask) >>> 0;
    const lanes = this.#activeLanes(this.#ints[header] as number, this.#ints[header + 1] as number);
    port.open(opcode, lanes, this.#map.slots(port.index));

    const handler = handlers.get(opcode);
    if (!handler)
      throw new RpcError(
        "UNKNOWN_OPCODE",
        "unknown opcode; it needs a handler, or a header that matches its declaration",
      );
    if (lanes.length === 0) throw new RpcError("BAD_HANDSHAKE", "no lane is active");
    observer?.opened(port);
    return handler(port);
  }

  /** Acts on what the handler did with its turn. */
  #settle(state: PortState, step: ReturnType<Exchange["next"]> | undefined): void {
    const { port } = state;
    if (step === undefined || step.done) {
      state.exchange = undefined;
      port.close();
      this.#options.observer?.closed(port);
    } else if (step.value) {
      this.#park(state, step.value);
      return;
    }
    this.#handBack(port.index);
  }

  #handBack(index: number): void {
    storeRelease(this.#serverMailboxes, index, this.#taken[index] as number);
  }

  /** Handlers run only inside `poll`, so that is the one place where their errors come out. */
  #park(state: PortState, promise: PromiseLike<unknown>): void {
    const resumeWith = (method: "next" | "throw") => (value: unknown) => {
      this.#resumptions.push(() => {
        state.waitingForHost = false;
        this.#waitingForHost--;
        try {
          this.#settle(state, state.exchange?.[method](value));
        } catch (error) {
          throw inCall(error, state.port, this.#options);
        }
      });
    };
    state.waitingForHost = true;
    this.#waitingForHost++;
    promise.then(resumeWith("next"), resumeWith("throw"));
  }

  #activeLanes(low: number, high: number): readonly number[] {
    if (low !== this.#lastMask.low || high !== this.#lastMask.high) {
      const lanes: number[] = [];
      for (let lane = 0; lane < this.#laneCount; lane++) {
        if (((lane < 32 ? low : high) >>> (lane & 31)) & 1) lanes.push(lane);
      }
      this.#lastMask = { low, high, lanes };
    }
    return this.#lastMask.lanes;
  }
}

/** Says which call broke the protocol. A handler's own errors pass unchanged. */
function inCall(error: unknown, port: Port, { nameOf = opcodeName }: ServerOptions): unknown {
  if (!(error instanceof RpcError)) return error;
  return new RpcError(error.code, `host call ${nameOf(port.opcode)}: ${error.message}`, error);
}
