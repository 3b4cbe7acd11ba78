/** The rules by which a wave's loads complete. They depend only on the instructions that it has run. */

import type { Completion, RegisterBits, Site, Step } from "@gpu/emulator";

/** A step at its place in a stretch. No two have the same `id`. */
export interface Issuer {
  readonly id: number;
  readonly site: Site;
  readonly step: Step;
}

/** An instruction whose result the wave has not waited for. */
export interface Load {
  readonly issuer: Issuer;
  readonly completion: Completion;
  /** For each of its counters, how many instructions have come since that cannot complete before it. */
  readonly younger: readonly number[];
}

export interface Hazard {
  readonly load: Load;
  readonly user: Issuer;
  readonly register: RegisterBits;
  readonly use: "read" | "overwritten";
}

/**
 * A flat load is on two counters, but needs only that of the memory that its address leads to. A compiler may know
 * which that is, so either counter will do.
 */
function isCoveredBy({ waitsFor }: Step, { completion, younger }: Load): boolean {
  return completion.counters.some(
    ({ counter }, at) => (waitsFor?.[counter] ?? Infinity) <= (younger[at] ?? 0),
  );
}

/** A wave stalls rather than overflow a counter, so enough younger instructions are as good as a wait. */
const isPushedOut = ({ completion, younger }: Load) =>
  completion.counters.some(({ capacity }, at) => (younger[at] ?? 0) >= capacity);

function followedBy(next: Completion, load: Load): Load {
  const { counters, isInOrder } = load.completion;
  if (!isInOrder || !next.isInOrder) return load;
  const isShared = (at: number) => next.counters.some(({ counter }) => counter === counters[at]?.counter);
  return { ...load, younger: load.younger.map((count, at) => count + Number(isShared(at))) };
}

function hazardOf(user: Issuer, load: Load): Hazard | undefined {
  const { reads, writes, completion, indexedBy } = user.step;
  // Which registers an indexed instruction means is known only from the data.
  if (indexedBy) return undefined;
  const isAwaited = ({ register, bits }: RegisterBits) =>
    load.issuer.step.writes.some((result) => result.register === register && result.bits & bits);
  const read = reads.find(isAwaited);
  if (read) return { load, user, register: read, use: "read" };
  // One load may follow another into a register.
  const overwritten = completion ? undefined : writes.find(isAwaited);
  return overwritten && { load, user, register: overwritten, use: "overwritten" };
}

/** Takes a wave through some instructions. A load that was used too early counts as complete from then on. */
export function advance(before: readonly Load[], issuers: readonly Issuer[]) {
  const hazards: Hazard[] = [];
  let loads = before;
  for (const issuer of issuers) {
    const { completion, writes } = issuer.step;
    loads = loads.filter((load) => {
      const hazard = hazardOf(issuer, load);
      if (hazard) hazards.push(hazard);
      return !hazard && !isCoveredBy(issuer.step, load);
    });
    if (!completion) continue;
    loads = loads
      .map((load) => followedBy(completion, load))
      .filter((load) => load.issuer !== issuer && !isPushedOut(load));
    if (writes.length > 0)
      loads = [...loads, { issuer, completion, younger: completion.counters.map(() => 0) }];
  }
  return { loads, hazards };
}
