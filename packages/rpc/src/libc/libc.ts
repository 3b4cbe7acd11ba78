import { type KnownCall, knownCalls } from "../opcodes.ts";
import type { Port } from "../port.ts";
import type { Handler, Handlers } from "../server.ts";
import type { Call, Context } from "./context.ts";
import { fileCalls } from "./file-calls.ts";
import type { Ending, Host, LostWrite } from "./host.ts";
import { Output } from "./output.ts";
import { printfCalls } from "./printf/calls.ts";
import { processCalls } from "./process-calls.ts";
import { streamCalls } from "./stream-calls.ts";
import { StreamTable } from "./stream-table.ts";
import { testCalls } from "./test-calls.ts";
import { WriteBehind } from "./writers.ts";

const CALLS: Record<KnownCall, Call> = {
  ...streamCalls,
  ...fileCalls,
  ...printfCalls,
  ...processCalls,
  ...testCalls,
};

/** Adjusts how libc's calls behave. */
export interface LibcOptions {
  /** What `%p` prints for null. The default is glibc's `(nil)`. */
  readonly nullPointer?: string | undefined;
  /**
   * Answers a write to a file on disk before its system call, as C's buffers do, which is many times faster. The caller
   * must then add its own handlers by `handlersWith`, and look at `takeLostWrites` when the program has ended.
   */
  readonly writeBehind?: boolean | undefined;
}

/** The host's half of libc, for one run of one program. Disposing closes its files and drops unwritten output. */
export class Libc implements Disposable {
  /** For a `Server`. They cover the opcodes of every release. */
  readonly handlers: Handlers;
  /** Set once the program cannot go on. Its kernel may still be running. */
  ending: Ending | undefined;

  readonly #context: Context;

  constructor(host: Host, { nullPointer = "(nil)", writeBehind: defersWrites = false }: LibcOptions = {}) {
    const end = (ending: Ending) => {
      // Lost output outweighs the status that the program chose.
      if (!this.ending || (ending.kind === "output-failed" && this.ending.kind === "exit"))
        this.ending = ending;
    };
    const writeBehind = new WriteBehind();
    // Whoever reads the output may take it as the sign that a file is ready.
    const output = new Output(host.stdout, host.stderr, () => writeBehind.flush(), end);
    const { files, system, heap } = host;
    const context = {
      files,
      system,
      heap,
      output,
      streams: new StreamTable(host.stdin, output, writeBehind, defersWrites),
      writeBehind,
      nullPointer,
      end,
    };
    const bind = (call: Call) => (port: Port) => call(port, context);
    this.handlers = new Map([...knownCalls].map(([opcode, name]) => [opcode, bind(CALLS[name])]));
    this.#context = context;
  }

  /** Grows whenever some of stdout or stderr is written out, which tells a slow reader from a stuck one. */
  get progress(): number {
    return this.#context.output.progress;
  }

  /** @internal Where other services put their text, so that it stays in order with libc's. */
  get output(): Output {
    return this.#context.output;
  }

  /** `handlers` together with others, which win where both have an opcode. They see every file up to date. */
  handlersWith(others: Handlers): Handlers {
    const afterFlush = (handler: Handler) => (port: Port) => {
      this.#context.writeBehind.flush();
      return handler(port);
    };
    const added = [...others].map(([opcode, handler]) => [opcode, afterFlush(handler)] as const);
    return new Map([...this.handlers, ...added]);
  }

  /** Writes out all that the program has printed or written. A failure shows in `ending` or `takeLostWrites`. */
  async flush(): Promise<void> {
    this.#context.writeBehind.flush();
    await this.#context.output.flush();
  }

  /** The writes that failed after they were answered, and that no `fflush` or `fclose` has reported. Each comes once. */
  takeLostWrites(): LostWrite[] {
    return this.#context.writeBehind.takeLosses();
  }

  /** Releases what the program has left open. */
  [Symbol.dispose](): void {
    this.#context.output.close();
    this.#context.writeBehind.close();
    this.#context.streams.closeAll();
  }
}
