import { ByteBuffer } from "../byte-buffer.ts";
import type { Exchange } from "../exchange.ts";
import type { Ending, Sink } from "./host.ts";

export type OutputName = "stdout" | "stderr";

export const PIECE_BYTES = 64 * 1024;
/** With this much waiting for a slow reader, writers wait too. */
const BACKLOG_BYTES = 1024 * 1024;
/** Text is promised within 20 ms, and a busy server lets timers run only every few. */
export const FLUSH_AFTER_MS = 15;

interface Piece {
  readonly stream: OutputName;
  readonly buffer: ByteBuffer;
}

/** Gathers stdout and stderr into large pieces, and writes them out in the order that they were made. */
export class Output {
  /** Grows whenever a sink takes something. */
  progress = 0;

  readonly #sinks: Record<OutputName, Sink | undefined>;
  readonly #beforeWrite: () => void;
  readonly #onFailure: (ending: Ending) => void;
  readonly #queue: Piece[] = [];
  readonly #spare: ByteBuffer[] = [];
  #stream: OutputName = "stdout";
  #buffer = new ByteBuffer(2 * PIECE_BYTES);
  #backlog = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Settles when the piece at the head of the queue has been written. */
  #writing: Promise<void> | undefined;

  constructor(stdout: Sink, stderr: Sink, beforeWrite: () => void, onFailure: (ending: Ending) => void) {
    this.#sinks = { stdout, stderr };
    this.#beforeWrite = beforeWrite;
    this.#onFailure = onFailure;
  }

  get congested(): boolean {
    return this.#backlog >= BACKLOG_BYTES;
  }

  /** The buffer to which to append text, until it holds a piece. */
  bufferFor(stream: OutputName): ByteBuffer {
    if (stream !== this.#stream || this.#buffer.length >= PIECE_BYTES) {
      this.#startWriting();
      this.#stream = stream;
    }
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#startWriting();
    }, FLUSH_AFTER_MS);
    return this.#buffer;
  }

  *awaitRoom(): Exchange {
    while (this.congested) yield this.#writing;
  }

  /** Writes what there is so far. Returns a promise only if that takes a wait. */
  flush(): Promise<void> | undefined {
    this.#startWriting();
    const last = this.#queue.at(-1);
    return last && this.#untilWritten(last);
  }

  /** A sink for text that comes from elsewhere than the device. */
  sinkFor(stream: OutputName): Sink {
    return {
      write: (bytes) => {
        this.bufferFor(stream).append(bytes);
        return this.flush();
      },
    };
  }

  /** Drops whatever has not been written. */
  close(): void {
    clearTimeout(this.#timer);
    this.#sinks.stdout = undefined;
    this.#sinks.stderr = undefined;
  }

  async #untilWritten(piece: Piece): Promise<void> {
    while (this.#queue.includes(piece)) await this.#writing;
  }

  #startWriting(): void {
    if (this.#buffer.length === 0) return;
    this.#queue.push({ stream: this.#stream, buffer: this.#buffer });
    // Counting capacity keeps a flood of tiny pieces bounded too.
    this.#backlog += this.#buffer.bytes.length;
    if (!this.#writing) this.#writeQueue();
    this.#buffer = this.#spare.pop() ?? new ByteBuffer(2 * PIECE_BYTES);
  }

  #writeQueue(): void {
    this.#writing = undefined;
    for (let piece = this.#queue[0]; piece; piece = this.#queue[0]) {
      const pending = this.#write(piece);
      if (pending) {
        this.#writing = pending.then(() => {
          this.#retire();
          this.#writeQueue();
        });
        return;
      }
      this.#retire();
    }
  }

  #write({ stream, buffer }: Piece): Promise<void> | undefined {
    this.#beforeWrite();
    const fail = (error: unknown) => {
      this.#sinks[stream] = undefined;
      this.#onFailure({ kind: "output-failed", stream, error });
    };
    try {
      const pending = this.#sinks[stream]?.write(buffer.view(), () => this.progress++);
      if (pending instanceof Promise) return pending.catch(fail);
    } catch (error) {
      fail(error);
    }
    return undefined;
  }

  #retire(): void {
    const { buffer } = this.#queue.shift() as Piece;
    this.progress++;
    this.#backlog -= buffer.bytes.length;
    buffer.length = 0;
    if (buffer.bytes.length <= BACKLOG_BYTES) this.#spare.push(buffer);
  }
}
