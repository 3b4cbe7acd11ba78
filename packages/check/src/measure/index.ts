import type { Inspector } from "@gpu/emulator";
import type { CheckOptions, CheckResults } from "../report/options.ts";
import { InstructionCounter } from "./counter.ts";
import { coverageOf } from "./coverage.ts";
import { profileOf } from "./profile.ts";

type Wanted = Pick<CheckOptions, "coverage" | "profile">;

/** Takes coverage, a profile or both from one machine. */
export class Measurer {
  readonly probe: InstructionCounter;
  readonly #wanted: Wanted;

  constructor(inspector: Inspector, wanted: Wanted) {
    this.probe = new InstructionCounter(inspector, { followsCalls: wanted.profile === true });
    this.#wanted = wanted;
  }

  /** Hands over what has been counted since the last time. */
  async take(): Promise<Pick<CheckResults, "coverage" | "profile">> {
    const tallies = this.probe.take();
    // The reader of debug information is large, and a run that only checks may never need it.
    const sources = await (await import("./source.ts")).sourcesOf(tallies);
    return {
      ...(this.#wanted.coverage && { coverage: coverageOf(tallies, sources) }),
      ...(this.#wanted.profile && { profile: profileOf(tallies, sources) }),
    };
  }
}
