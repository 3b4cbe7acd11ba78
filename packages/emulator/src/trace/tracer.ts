/** Asks probes about the stretches and the runs that waves come to. */

import type { HookKey } from "../execute/hooks.ts";
import type { CodeSite } from "../execute/sites.ts";
import type { Instruction } from "../isa/index.ts";
import { Occasion } from "../layout.ts";
import { memo } from "../memo.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import { unpackVariant } from "../variant.ts";
import type { Listener, Site } from "../watch.ts";
import { Understudy } from "./rehearsal.ts";
import type { Run, RunWatcher, Step, Stretch } from "./run.ts";
import { describeStep } from "./steps.ts";

export class Tracer {
  /** Whether any watcher follows instructions at all. */
  readonly isNeeded: boolean;
  /** What is announced without a request, as `Field.announcements` has it. */
  readonly announcements: number;
  readonly #space: HostAddressSpace;
  readonly #watchers: readonly RunWatcher[];
  /** The decoder gives the same object each time that it meets an instruction. */
  readonly #stepsFor = memo((_variant: number) => new WeakMap<Instruction, Step>());
  #understudy: Understudy | undefined;

  constructor(space: HostAddressSpace, watchers: readonly RunWatcher[]) {
    const hearsStretches = watchers.some(({ watchStretch }) => watchStretch);
    const hearsAllRuns = watchers.some(({ watchRun, requestsRuns }) => watchRun && !requestsRuns);
    this.isNeeded = hearsStretches || watchers.some(({ watchRun }) => watchRun);
    this.announcements =
      (Number(hearsStretches) << Occasion.stretch) | (Number(hearsAllRuns) << Occasion.run);
    this.#space = space;
    this.#watchers = watchers;
  }

  listenersFor(start: CodeSite, { occasion, length, variant }: HookKey): Listener[] {
    const sites: Site[] = [];
    for (let site: Site | undefined = start; site; site = sites.length < length ? site.next : undefined)
      sites.push(site);
    const stretch = { sites, steps: sites.map(({ instruction }) => this.#stepOf(instruction, variant)) };
    if (occasion === Occasion.stretch)
      return this.#watchers.flatMap((each) => each.watchStretch?.(stretch) ?? []);
    const run = this.#runOf(stretch, variant);
    return this.#watchers.flatMap((each) => each.watchRun?.(run) ?? []);
  }

  #runOf(stretch: Stretch, variant: number): Run {
    const run: Run = {
      ...stretch,
      rehearse: ({ id }) => {
        this.#understudy ??= new Understudy(this.#space);
        this.#understudy.standInFor(id, variant, run);
        return this.#understudy;
      },
    };
    return run;
  }

  #stepOf(instruction: Instruction, variant: number): Step {
    const known = this.#stepsFor(variant);
    const step = known.get(instruction) ?? describeStep(instruction, unpackVariant(variant));
    known.set(instruction, step);
    return step;
  }
}
