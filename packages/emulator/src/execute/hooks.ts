/**
 * What probes answered when they were asked about an instruction, a stretch or a run. Precise code finds a hook's number
 * in a table of the shared memory and passes it along, since JavaScript would take longer to look it up than to call it.
 */

import { Area, DWORD_RANGE, HookLine, HookNumber, hookLineOffset, type Occasion } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { LiveWave } from "./live-wave.ts";
import type { CodeSite } from "./sites.ts";
import type { SpanFinder } from "./spans.ts";

const FIRST = HookNumber.first;

/** What tells a hook from the others at its address. */
export interface HookKey {
  readonly occasion: Occasion;
  readonly variant: number;
  /** How many instructions a stretch or a run has, and otherwise 0. */
  readonly length: number;
}

export type WaveListener = (wave: LiveWave) => void;

export class Hook {
  readonly #site: CodeSite;
  readonly #listeners: readonly WaveListener[];
  readonly #finder: SpanFinder<LiveWave> | undefined;
  /** Whether precise code need not call it. */
  readonly isIdle: boolean;

  constructor(
    site: CodeSite,
    listeners: readonly WaveListener[],
    finder?: SpanFinder<LiveWave>,
    isIdle = false,
  ) {
    this.#site = site;
    this.#listeners = listeners;
    this.#finder = finder;
    this.isIdle = isIdle;
  }

  call(wave: LiveWave): void {
    wave.site = this.#site;
    const listeners = this.#listeners;
    for (let at = 0; at < listeners.length; at++) (listeners[at] as WaveListener)(wave);
    this.#finder?.find(wave);
  }
}

export class Hooks {
  readonly #memory: Memory;
  /** By their numbers. */
  #hooks: Hook[] = [];
  readonly #byPc = new Map<number, (HookKey & { readonly number: number })[]>();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  numbered(number: number): Hook {
    return this.#hooks[number - FIRST] as Hook;
  }

  /** Finds or makes the hook that precise code has missed, and gives it the line of the table. */
  enter(site: CodeSite, key: HookKey, create: () => Hook): Hook {
    const { pc } = site;
    const { occasion, variant, length } = key;
    const known = this.#byPc.get(pc) ?? [];
    let number = known.find(
      (each) => each.occasion === occasion && each.variant === variant && each.length === length,
    )?.number;
    if (number === undefined) {
      number = FIRST + this.#hooks.push(create()) - 1;
      this.#byPc.set(pc, [...known, { ...key, number }]);
    }

    const hook = this.numbered(number);
    const { words } = this.#memory;
    const line = Area.hooks + hookLineOffset(pc, occasion);
    words[(line + HookLine.pc) / 4] = pc % DWORD_RANGE;
    words[(line + HookLine.pc) / 4 + 1] = (pc / DWORD_RANGE) | (length << HookLine.lengthShift);
    words[(line + HookLine.variant) / 4] = variant;
    words[(line + HookLine.number) / 4] = hook.isIdle ? HookNumber.idle : number;
    return hook;
  }

  forgetAll(): void {
    for (const [pc, keys] of this.#byPc) {
      for (const { occasion } of keys) {
        const line = Area.hooks + hookLineOffset(pc, occasion);
        this.#memory.bytes.fill(0, line, line + HookLine.bytes);
      }
    }
    this.#byPc.clear();
    this.#hooks = [];
  }
}
