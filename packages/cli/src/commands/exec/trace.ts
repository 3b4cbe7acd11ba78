import type { RuntimeRecord } from "@gpu/virtual-hsa";
import { OutputFile } from "../../output/file.ts";
import { microseconds, TraceFile } from "../../output/trace-file.ts";

const STDIN = 0;
const COPY_TRACK = 1;
const FIRST_QUEUE_TRACK = 2;

/** A Chrome trace with a group of tracks for each process: one for each of its queues, and one for copies. */
export class Trace {
  readonly #file: TraceFile;
  /** Records give times on this clock. */
  readonly #origin = Number(process.hrtime.bigint()) / 1e6;

  /** The trace never replaces a file that the command line names. */
  constructor(path: string, argv: readonly string[]) {
    this.#file = new TraceFile(new OutputFile(path, { inputs: [STDIN, ...argv] }));
  }

  readonly add = (record: RuntimeRecord, pid: number): void => {
    const span = (
      number: number,
      name: string,
      event: object,
      { start, end }: { start: number; end: number },
    ) =>
      this.#file.addSpan({ pid, number, name }, event, {
        start: start - this.#origin,
        end: end - this.#origin,
      });
    if (record.type === "start") {
      this.#file.nameProcess(pid, `${record.command} (${record.target})`);
    } else if (record.type === "kernel") {
      const { gpu, queue, name, blocks, threads } = record;
      span(
        FIRST_QUEUE_TRACK + queue,
        `GPU ${gpu}, queue ${queue}`,
        { cat: "kernel", name, args: { blocks, threads } },
        record,
      );
    } else if (record.type === "copy") {
      span(
        COPY_TRACK,
        "copies",
        { cat: "copy", name: record.direction, args: { bytes: record.bytes } },
        record,
      );
    } else if (record.type === "memory") {
      const ts = microseconds(record.time - this.#origin);
      this.#file.add({ ph: "C", name: "memory in use", pid, tid: 0, ts, args: record.inUse });
    }
  };

  commit(): Promise<void> {
    return this.#file.commit();
  }
}
