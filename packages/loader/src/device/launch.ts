/** A running kernel as a back end shows it: its progress, its faults and where its waves are. */

export type Dim3 = readonly [x: number, y: number, z: number];

/** The blocks of a launch, the threads of each, and their dynamic shared memory. */
export interface Grid {
  readonly blocks: Dim3;
  /** Threads in each block. */
  readonly threads: Dim3;
  /** LDS or shared memory for each block, beyond what the kernel declares. */
  readonly sharedBytes?: number;
}

/** One function on a thread's call stack. */
export interface StackFrame {
  readonly pc: bigint;
  /** The demangled name. */
  readonly function?: string | undefined;
  /** Bytes from the function's start to `pc`. */
  readonly offset?: number | undefined;
  /** The source position is known only for code that has debug information. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  /** Whether the compiler inlined this function into the next frame's. */
  readonly inlined: boolean;
}

/** A thread, and where it is. */
export interface ThreadLocation {
  readonly kernel: string;
  readonly block: Dim3;
  readonly thread: Dim3;
  /** The innermost frame comes first. */
  readonly frames: readonly StackFrame[];
}

/** Where some threads are, as data and as lines for a message. */
export interface Locations {
  readonly lines: readonly string[];
  readonly locations: readonly ThreadLocation[];
}

/** Why a kernel could not go on, as a back end reports it. */
export interface Fault {
  /** `trap` covers illegal instructions, and `memory` stack overflows. */
  readonly kind: "trap" | "memory";
  /** Gives the cause, the place and any advice. An option of the library is named in backticks, as `stackSize`. */
  readonly message: string;
  /** The address that could not be reached. For LDS and stacks it is an offset. */
  readonly address?: bigint | undefined;
  readonly location?: ThreadLocation | undefined;
}

/** A kernel's waves are running, but getting nowhere. The first line says why. */
export interface Stall extends Locations {
  /** Whether it is proven that no wave can go on unless the host writes to the kernel's memory. */
  readonly isCertain: boolean;
}

/**
 * `running`: the kernel goes on by itself, so the caller may sleep.
 * `stepping`: it advances only inside `poll`, so the caller should come straight back.
 */
export type LaunchStatus = "running" | "stepping" | "finished" | Fault;

/** A kernel that has been started, as a back end reports on it. */
export interface Launch {
  /**
   * Never waits, and is cheap enough to call between any two host calls. The launch releases what it holds once this
   * has returned `finished` or a fault. A kernel that was stopped never counts as finished: this throws instead.
   */
  poll(): LaunchStatus;
  /** Describes where the unfinished waves are, a line for each place. A run prefers `locateWaves`. */
  whereabouts(): string[];
  /** Finds the unfinished waves. It looks before it returns, so the launch may be abandoned straight afterwards. */
  locateWaves?(): Promise<Locations>;
  /**
   * Finds `lane` of the wave that last wrote to `mailbox`, a word of a region given to `markMailboxes`. A run asks
   * this before the next `poll`, to place an `abort` or a bad `free`. It too looks before it returns.
   */
  locateCaller?(mailbox: bigint, lane: number): Promise<Locations>;
  /** Returns the stall that the latest `poll` found, if any. It is cheap, and repeats one that lasts. */
  takeStall?(): Stall | undefined;
  /**
   * Gives up on the launch. Returns true once its waves are known to have stopped. After false, they
   * may still touch their memory: nothing may be freed, and the device is lost.
   */
  abandon(): boolean;
}
