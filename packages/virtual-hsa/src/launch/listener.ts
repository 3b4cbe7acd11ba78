/** Gathers the records of every GPU process that a command starts. */

import { once } from "node:events";
import { createServer, type Server, type Socket } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type CheckResults, reviveFinding } from "@gpu/check/report";
import type { EndRecord, FailureRecord, RuntimeRecord, StartRecord } from "../records.ts";
import { isRunning } from "./processes.ts";

/** One process that used the GPU. It lacks what its last record has only if its server was killed. */
export interface GpuProcess
  extends Omit<StartRecord, "type" | "time">,
    Partial<Omit<EndRecord, "type">>,
    Partial<CheckResults> {
  /** The first fault of its kernels, or its timeout. */
  readonly failure?: Omit<FailureRecord, "type">;
  /** Whether it was still running when the command ended, and was killed for that. */
  readonly outlived?: boolean;
}

/** A process that the command killed as its last act may take this long to go. */
const DYING_MS = 200;

/** Returns whether `work` was done within `ms`. */
export function isDoneWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  return Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}

/** A connection from one process's server. Closing it makes the server kill that process. */
class Report {
  readonly closed: Promise<unknown>;
  process: GpuProcess | undefined;
  readonly #socket: Socket;

  constructor(socket: Socket, onRecord: (record: RuntimeRecord, pid: number) => void) {
    this.#socket = socket;
    this.closed = new Promise((resolve) => socket.on("close", resolve));
    let partial = "";
    // A server that is killed resets its connection, and the program then says so itself.
    socket.on("error", () => {});
    socket.setEncoding("utf8").on("data", (text: string) => {
      const lines = (partial + text).split("\n");
      partial = lines.pop() as string;
      for (const line of lines) {
        const record = this.#take(line);
        if (record && this.process) onRecord(record, this.process.pid);
        else return void socket.destroy();
      }
    });
  }

  /** Returns nothing for a line that no server wrote. */
  #take(line: string): RuntimeRecord | undefined {
    let record: RuntimeRecord;
    try {
      record = Object(JSON.parse(line));
    } catch {
      return undefined;
    }
    if (record.type === "start") {
      const { pid, command, target } = record;
      this.process = { pid, command, target };
    } else if (this.process && record.type === "failure") {
      const { type: _, ...failure } = record;
      this.process = { failure, ...this.process };
    } else if (this.process && record.type === "checks") {
      record = { ...record, findings: record.findings.map(reviveFinding) };
      const { type: _, ...results } = record;
      this.process = { ...this.process, ...results };
    } else if (this.process && record.type === "end") {
      const { type: _, ...summary } = record;
      this.process = { ...this.process, ...summary };
    }
    return record;
  }

  /** Leaves alone a server whose process has ended, since that is writing its last record. */
  endIfRunning(): void {
    if (this.#socket.destroyed || (this.process && !isRunning(this.process.pid))) return;
    this.process &&= { ...this.process, outlived: true };
    this.close();
  }

  close(): void {
    this.#socket.destroy();
  }
}

/** Disposing ends every GPU process that is still connected. */
export class Listener implements Disposable {
  /** This is a name in Linux's abstract namespace, which leaves no file behind however we end. */
  readonly address = `\0gpu-exec-${process.pid}-${Math.random().toString(36).slice(2)}`;
  readonly #server: Server;
  readonly #reports: Report[] = [];

  constructor(onRecord: (record: RuntimeRecord, pid: number) => void) {
    this.#server = createServer((socket) => this.#reports.push(new Report(socket, onRecord)));
  }

  async listen(): Promise<void> {
    await once(this.#server.listen({ path: this.address, exclusive: true }), "listening");
  }

  /** Settles once the processes that are connected now have ended, and their records are in. */
  allEnded(): Promise<unknown> {
    return Promise.all(this.#reports.map(({ closed }) => closed));
  }

  /** Call this when the command has ended. The processes are in the order of their starts. */
  async finish(): Promise<GpuProcess[]> {
    // A server connects before its program can go on, but that connection may not have been accepted yet.
    await nextTurn();
    await nextTurn();
    const ended = this.allEnded();
    if (!(await isDoneWithin(DYING_MS, ended))) for (const report of this.#reports) report.endIfRunning();
    await ended;
    return this.#reports.flatMap((report) => report.process ?? []);
  }

  [Symbol.dispose](): void {
    this.#server.close();
    for (const report of this.#reports) report.close();
  }
}
