import { Area, Field, Occasion, Status } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { BadAccess, MAILBOX_WRITTEN, SlowAccess, Violation } from "../memory/slow-path.ts";
import type { WaveProbe } from "../probe.ts";
import { Service } from "../translate/routines.ts";
import { CodeCache } from "./code-cache.ts";
import { decodeAt } from "./fetch.ts";
import { serveGlobalSync } from "./global-sync.ts";
import { observe } from "./observe.ts";
import type { Watching } from "./watching.ts";
import { Wave } from "./wave.ts";

/** Ticks in a second, as on the hardware. */
export const CLOCK_FREQUENCY = 100_000_000;
const NANOSECONDS_PER_TICK = BigInt(1e9 / CLOCK_FREQUENCY);

/** Where time is counted in instructions, a sleep is worth this many, or long waits would take an age. */
const SLEEP_TICKS = 1000;
/** A translation counts as this many instructions, so that a slice full of them is not too long. */
const TRANSLATION_COST = 2000;

/** What one thread needs to run waves. */
export class Core {
  readonly memory: Memory;
  readonly cache: CodeCache;
  /** The probe hears the waves whose variant is `PRECISE`. */
  probe: WaveProbe | undefined;
  watching: Watching | undefined;
  readonly isRepeatable: boolean;
  /** The clock of a repeatable run, as it stood when the running wave was given `#quantum`. */
  #ticks = 0;
  #quantum = 0;

  constructor(memory: Memory, thread: number, isRepeatable: boolean) {
    this.memory = memory;
    this.isRepeatable = isRepeatable;
    const serve = (service: number, wave: number) => {
      if (service < 0) this.#tell(wave, (~service & 3) as Occasion, ~service >> 2);
      else this.#serve(service as Service, new Wave(memory.words, wave));
    };
    const onCodeChanged = () => this.watching?.forgetCode();
    this.cache = new CodeCache(memory, { thread, isRepeatable, serve, onCodeChanged });
  }

  /** Runs a wave for about `quantum` instructions, or until it stops. Returns the work done, in instructions. */
  run(wave: Wave, quantum: number): number {
    wave.fuel = quantum;
    this.#quantum = quantum;
    let overhead = 0;
    let status = this.#enter(wave);
    while (status === Status.untranslated) {
      status = this.cache.prepare(wave) ? this.#enter(wave) : failFetch(wave);
      if (!this.isRepeatable) overhead += TRANSLATION_COST;
    }
    wave.status = status;
    const executed = quantum - wave.fuel;
    this.#ticks += executed + (status === Status.sleeping ? SLEEP_TICKS : 0);
    return executed + overhead;
  }

  /** Turns what unwound translated code into the wave's status. Any other error is thrown again. */
  recover(wave: Wave, error: unknown): Status {
    if (error !== MAILBOX_WRITTEN && !(error instanceof BadAccess)) throw error;
    wave.set(Field.pc, wave.get(Field.site));
    if (error !== MAILBOX_WRITTEN) return Status.badAccess;
    wave.setWide(Field.pc, wave.pc + (decodeAt(this.memory, wave.pc, wave.variant)?.size ?? 0));
    return Status.waitingForHost;
  }

  #tell(address: number, occasion: Occasion, hook: number): void {
    this.watching?.tell(address, occasion, hook);
    if (this.probe === undefined || occasion !== Occasion.instruction) return;
    const wave = new Wave(this.memory.words, address);
    const instruction = decodeAt(this.memory, wave.pc, wave.variant);
    if (instruction) observe(this.probe, this.memory, wave, instruction);
  }

  #serve(service: Service, wave: Wave): void {
    switch (service) {
      case Service.access:
        this.#access(wave);
        break;
      case Service.readClock:
        wave.setWide(Field.clock, this.#now(wave));
        break;
      case Service.globalSync:
        serveGlobalSync(this.memory.words, wave, this);
        break;
      case Service.invalidateCode:
        Atomics.add(this.memory.words, Area.codeEpoch / 4, 1);
        this.cache.refresh();
    }
  }

  #access(wave: Wave): void {
    const access = new SlowAccess(this.memory, wave);
    try {
      access.run();
    } catch (error) {
      const violation = error instanceof BadAccess && this.watching && access.violation();
      if (!violation || !this.watching?.forgives(wave.address, violation)) throw error;
      access.skip();
    }
  }

  #enter(wave: Wave): Status {
    try {
      return this.cache.run(wave.address);
    } catch (error) {
      return this.recover(wave, error);
    }
  }

  #now(wave: Wave): number {
    if (this.isRepeatable) return this.#ticks + this.#quantum - wave.fuel;
    return Number(process.hrtime.bigint() / NANOSECONDS_PER_TICK);
  }
}

function failFetch(wave: Wave): Status {
  wave.set(Field.violation, Violation.fetch);
  return Status.badAccess;
}
