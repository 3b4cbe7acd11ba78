/** Looks at the waves of a dispatch that is under way, and reports where they are and whether they are stuck. */

import { escapeText } from "@gpu/codeobject";
import type { Core } from "../execute/core.ts";
import type { Wave } from "../execute/wave.ts";
import { Field, Status } from "../layout.ts";
import { counted, hex } from "../numbers.ts";
import type { Place } from "../probe.ts";
import type { Job, Scheduler } from "../schedule/scheduler.ts";
import { findDeadlock, type Loop } from "./deadlock.ts";
import { Locator } from "./locate.ts";
import { PlainReport, type Report, type ReportPart } from "./report.ts";
import type { Symbols } from "./symbols.ts";
import { describeThread } from "./text.ts";
import { type Activity, presentActivity, whereabouts } from "./whereabouts.ts";

/** Every wave of a dispatch loops without changing memory, or waits at a barrier for one that does. */
export interface Stall {
  /** Whether it is proven that no wave can go on unless the host writes to memory. Otherwise some wave might give up. */
  readonly isCertain: boolean;
  /** Whether the last search found the dispatch stalled too, and no wave has called the host since. */
  readonly isRepeat: boolean;
  /** The addresses in global memory that the waves keep reading. */
  readonly polled: readonly bigint[];
  readonly report: Report;
}

/** A line names this many of the places that a wave reads. */
const MAX_NAMED = 2;

export class Observer {
  readonly #symbols: Symbols;
  readonly #job: Job;
  readonly #scheduler: Scheduler;

  constructor(symbols: Symbols, job: Job, scheduler: Scheduler) {
    this.#symbols = symbols;
    this.#job = job;
    this.#scheduler = scheduler;
  }

  locateWaves(): Report {
    return this.#report(() => [...whereabouts(this.#waves, this.#locator), ...this.#unstarted()]);
  }

  locateCaller(mailbox: bigint, lane?: number): Report {
    return this.#report(() =>
      this.#waves
        .filter((wave) => wave.status === Status.waitingForHost && wave.getExact(Field.address) === mailbox)
        .slice(0, 1)
        .map((wave) => ({ location: this.#locator.locate(wave, { lane }), describe: describeThread })),
    );
  }

  /** This runs each wave for a few steps. */
  findStall(core: Core, isRepeat: boolean): Stall | undefined {
    return this.#scheduler.progress.withoutWorkers(() => {
      const deadlock = this.#hasRoomForMore() ? undefined : findDeadlock(core, this.#scheduler);
      if (!deadlock) return undefined;
      const { isCertain, loops } = deadlock;
      const report = this.#report(() => [
        this.#headline(isCertain),
        ...whereabouts(this.#waves, this.#locator, (wave) => this.#activity(wave, loops.get(wave.address))),
        ...this.#unstarted(),
      ]);
      const global = [...loops.values()]
        .flatMap(({ reads }) => reads)
        .filter(({ space }) => space === "global");
      const polled = [...new Set(global.map(({ address }) => BigInt(address)))];
      return { isCertain, isRepeat, polled, report };
    });
  }

  #hasRoomForMore(): boolean {
    const { queue, residentGroups } = this.#scheduler;
    return queue.unstarted > 0 && residentGroups.length < this.#job.residency.slots;
  }

  #headline(isCertain: boolean): string {
    const verdict = isCertain ? "deadlock" : "possible deadlock";
    return this.#scheduler.queue.unstarted > 0
      ? `${verdict}: the resident blocks wait, and the rest cannot start until one ends; launch fewer or smaller blocks`
      : `${verdict}: every wave loops or waits, and none of them changes memory`;
  }

  #activity(wave: Wave, loop: Loop | undefined): Activity {
    const present = presentActivity(wave);
    return loop ? { doing: () => this.#describeLoop(loop), stack: loop.stack ?? present.stack } : present;
  }

  #describeLoop({ reads }: Loop): string {
    const names = [...new Set(reads.map((place) => this.#nameOf(place)))];
    if (names.length === 0) return "in an endless loop at";
    return `polling ${names.slice(0, MAX_NAMED).join(" and ")}${names.length > MAX_NAMED ? " and more" : ""} at`;
  }

  #nameOf({ space, address }: Place): string {
    if (space === "lds") return `LDS offset ${hex(address)}`;
    const variable = this.#symbols.variableAt(address);
    return variable === undefined ? hex(address) : `the variable ${escapeText(variable)}`;
  }

  #unstarted(): string[] {
    const { unstarted } = this.#scheduler.queue;
    const limit = `at most ${this.#job.residency.slots} can be resident at once`;
    return unstarted > 0 ? [`${counted(unstarted, "block")} yet to start; ${limit}`] : [];
  }

  get #waves(): Wave[] {
    return this.#scheduler.residentGroups.flatMap((group) => group.livingWaves);
  }

  get #locator(): Locator {
    return new Locator(this.#symbols, this.#job.plan);
  }

  #report(parts: () => ReportPart[]): Report {
    return new PlainReport(this.#scheduler.progress.withoutWorkers(parts), this.#symbols.images);
  }
}
