/** A running kernel as a back end shows it: its progress, its faults and where its waves are. */

export type Dim3 = readonly [x: number, y: number, z: number];

export interface Grid {
  readonly blocks: Dim3;
  /** Threads in each block. */
  readonly threads: Dim3;
  /** LDS or shared memory for each block, beyond what the kernel declares. */
  readonly sharedBytes?: number;
}

/** One function on a thread's call stack. */
export interface Frame {
  /**
   * The instruction's address in the image, as its symbols and debug information count. For a caller, this is the
   * call itself. It is absent if the thread has left the image.
   */
  readonly address?: bigint | undefined;
  /** The function's demangled name. */
  readonly name?: string | undefined;
  /** Bytes from the function's start to the instruction. */
  readonly offset?: number | undefined;
  /** The symboliser adds the source position, and the frames of functions that were inlined into the next. */
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly inlined?: boolean | undefined;
}

/** A thread, and where it is. */
export interface Site {
  readonly block: Dim3;
  readonly thread: Dim3;
  /** The innermost frame comes first. */
  readonly frames: readonly Frame[];
}

/** Spells one of the library's options, with or without a value, as the user would give it. */
export type SpellOption = (name: string, value?: string | number) => string;

export interface Fault {
  /** `trap` covers illegal instructions, and `memory` stack overflows. */
  readonly kind: "trap" | "memory";
  /** The first line gives the cause. If there is a `site`, a run's result describes that in place of the other lines. */
  readonly message: string;
  /** The address that could not be reached. For LDS and stacks it is an offset. */
  readonly address?: bigint | undefined;
  readonly site?: Site | undefined;
  /** Says what the user can do about it. */
  readonly advice?: ((spell: SpellOption) => string) | undefined;
}

/** The waves that are at one instruction. The site is that of the first. */
export interface WaveGroup extends Site {
  readonly waves: number;
  readonly atBarrier: boolean;
}

export interface WaveSurvey {
  /** The largest group comes first. */
  readonly groups: readonly WaveGroup[];
  /** Anything else worth a line, such as how many blocks have yet to start. */
  readonly notes: readonly string[];
}

/** A kernel's waves are running, but getting nowhere. */
export interface Stall {
  /** Whether it is proven that no wave can go on unless the host writes to the kernel's memory. */
  readonly certain: boolean;
  /** A clause that says why, such as "every wave polls memory that none will change". */
  readonly reason: string;
}

/**
 * `running`: the kernel goes on by itself, so the caller may sleep.
 * `stepping`: it advances only inside `poll`, so the caller should come straight back.
 */
export type LaunchStatus = "running" | "stepping" | "finished" | Fault;

export interface Launch {
  /**
   * Never waits, and is cheap enough to call between any two host calls. The launch releases what it holds once this
   * has returned `finished` or a fault. A kernel that was stopped never counts as finished: this throws instead.
   */
  poll(): LaunchStatus;
  /** Describes where the unfinished waves are, a line for each place. A run prefers `survey`. */
  whereabouts(): string[];
  /** Finds the unfinished waves, on a device that can tell. */
  survey?(): WaveSurvey;
  /**
   * Finds the wave that last wrote to `mailbox`, an address given to `markMailboxes`, and reports on its `lane`.
   * A run asks this before the next `poll`, to place an `abort` or a bad `free`.
   */
  callerAt?(mailbox: bigint, lane: number): Site | undefined;
  /**
   * Says whether the waves have got nowhere since this was last asked. A run asks about once a second, and only while
   * no host call is made or pending. It acts on a stall that it hears of several times in a row.
   */
  stall?(): Stall | undefined;
  /**
   * Gives up on the launch. Returns true once its waves are known to have stopped. After false, they
   * may still touch their memory: nothing may be freed, and the device is lost.
   */
  abandon(): boolean;
}
