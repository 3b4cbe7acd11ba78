/**
 * Finds registers that are used before their load was waited for. Waves go through the same few sets of loads in
 * flight, so what a stretch does to each set is worked out once, and after that it costs one comparison.
 */

import type { Listener, Site, Stretch, WaveView } from "@gpu/emulator";
import type { CheckFactory } from "../check.ts";
import type { Draft } from "../collector.ts";
import { firstLane, locateAt } from "../runs.ts";
import { advance, type Hazard, type Load } from "./in-flight.ts";

type InFlight = readonly Load[];

interface Transition {
  readonly before: InFlight;
  readonly after: InFlight;
  readonly hazards: readonly Hazard[];
}

const NONE: InFlight = [];

function remedyFor({ completion: { counters }, younger }: Load): string {
  // A flat load may complete out of order on either of its counters.
  const limit = counters.length > 1 ? 0 : younger[0];
  return `wait for ${counters.map(({ counter }) => `${counter}cnt(${limit})`).join(" and ")} before the use`;
}

export const checkWaits: CheckFactory = ({ report }) => {
  const bySlot: InFlight[] = [];
  const known = new Map<string, InFlight>();
  let nextId = 0;

  /** Equal sets become one object. */
  function intern(loads: InFlight): InFlight {
    if (loads.length === 0) return NONE;
    const key = loads.map(({ issuer, younger }) => `${issuer.id}:${younger}`).join(" ");
    if (!known.has(key)) known.set(key, loads);
    return known.get(key) as InFlight;
  }

  function describe(wave: WaveView, { load, user, register, use }: Hazard): Draft {
    const at = (site: Site) => locateAt(wave, firstLane(wave), site);
    const { issuer } = load;
    return {
      kind: "missing-wait",
      message: `${register.name} is ${use} before its ${issuer.step.mnemonic} has been waited for`,
      sites: [
        { action: `${use} in ${user.step.mnemonic}`, location: at(user.site) },
        { action: `loaded with ${issuer.step.mnemonic}`, location: at(issuer.site) },
      ],
      remedy: remedyFor(load),
    };
  }

  function reportAll(wave: WaveView, hazards: readonly Hazard[]): void {
    for (const hazard of hazards)
      report(`${hazard.user.site.pc} ${hazard.load.issuer.site.pc}`, () => describe(wave, hazard));
  }

  function watchStretch({ steps, sites }: Stretch): Listener {
    const issuers = steps.map((step, at) => ({ id: nextId++, site: sites[at] as Site, step }));
    const transitions = new WeakMap<InFlight, Transition>();
    const from = (before: InFlight): Transition => {
      let transition = transitions.get(before);
      if (!transition) {
        const { loads, hazards } = advance(before, issuers);
        transition = { before, after: intern(loads), hazards };
        transitions.set(before, transition);
      }
      return transition;
    };
    let latest: Transition | undefined;
    return (wave) => {
      const before = bySlot[wave.slot] ?? NONE;
      if (latest?.before !== before) latest = from(before);
      bySlot[wave.slot] = latest.after;
      if (latest.hazards.length > 0) reportAll(wave, latest.hazards);
    };
  }

  return {
    watchStretch,
    blockStarted({ views }) {
      for (const { slot } of views) bySlot[slot] = NONE;
    },
    dispatchEnded: () => known.clear(),
  };
};
