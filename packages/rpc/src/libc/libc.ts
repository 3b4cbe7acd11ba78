import { type KnownCall, knownCalls } from "../opcodes.ts";
import type { Port } from "../port.ts";
import type { Handlers } from "../server.ts";
import type { Call, Context } from "./context.ts";
import { fileCalls } from "./file-calls.ts";
import type { Ending, Host } from "./host.ts";
import { Output } from "./output.ts";
import { printfCalls } from "./printf/calls.ts";
import { processCalls } from "./process-calls.ts";
import { streamCalls } from "./stream-calls.ts";
import { StreamTable } from "./stream-table.ts";
import { testCalls } from "./test-calls.ts";

const CALLS: Record<KnownCall, Call> = {
  ...streamCalls,
  ...fileCalls,
  ...printfCalls,
  ...processCalls,
  ...testCalls,
};

export interface LibcOptions {
  /** What `%p` prints for null. The default is glibc's `(nil)`. */
  readonly nullPointer?: string | undefined;
}

/** The host's half of libc, for one run of one program. Disposing closes its files and drops unwritten output. */
export class Libc implements Disposable {
  /** For a `Server`. They cover the opcodes of every release. */
  readonly handlers: Handlers;
  /** Set once the program cannot go on. Its kernel may still be running. */
  ending: Ending | undefined;

  readonly #context: Context;

  constructor(host: Host, { nullPointer = "(nil)" }: LibcOptions = {}) {
    const end = (ending: Ending) => {
      // Lost output outweighs the status that the program chose.
      if (!this.ending || (ending.kind === "output-failed" && this.ending.kind === "exit"))
        this.ending = ending;
    };
    const output = new Output(host.stdout, host.stderr, end);
    const { files, system, heap } = host;
    const context = {
      files,
      system,
      heap,
      output,
      streams: new StreamTable(host.stdin, output),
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

  /** Writes out all that the program has printed. A failure shows in `ending`. */
  async flush(): Promise<void> {
    await this.#context.output.flush();
  }

  [Symbol.dispose](): void {
    this.#context.output.close();
    this.#context.streams.closeAll();
  }
}
