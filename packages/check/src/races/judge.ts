/** Decides which conflicts are races. Some can be decided only once the launch has shown what its accesses are for. */

import type { CheckContext } from "../check.ts";
import type { Draft } from "../collector.ts";
import type { Conflict } from "./conflict.ts";
import { describeRace } from "./describe.ts";
import type { Block, PastAccess } from "./order.ts";
import type { Role } from "./role.ts";

/** A conflict that is no race if one of these turns out to be an atomic that looks plain. */
interface Doubt {
  readonly suspects: readonly Role[];
  readonly draft: Draft;
  count: number;
}

export class Judge {
  readonly #context: CheckContext;
  readonly #isStrict: boolean;
  readonly #doubts = new Map<number, Doubt>();
  /** An element may cover several cells, and counts once. */
  #last = { block: undefined as Block | undefined, key: 0, time: 0, lane: 0, pair: 0 };

  constructor(context: CheckContext, isStrict: boolean) {
    this.#context = context;
    this.#isStrict = isStrict;
  }

  hear(conflict: Conflict): void {
    const { access, earlier, spans } = conflict;
    const roles = [access.role, earlier.role];
    const isOutOfScope = access.block !== earlier.block && spans.space === "global" && roles.some(isNarrow);
    const plain = roles.filter((role) => !role.isAtomic);
    if (plain.length === 0 && !isOutOfScope) return;
    const { lane, earlierLane, overlap } = conflict;
    if (isBeside(access, lane, earlier, overlap) || isBeside(earlier, earlierLane, access, overlap)) return;
    if (!this.#isStrict && this.#storesTheSame(conflict)) return;

    const readsFlag = roles.some((role) => role.readsFlags);
    const [first] = plain;
    if (first?.writes && first.mayBeAtomic && readsFlag && !isOutOfScope) {
      first.servesAsAtomic = true;
      return;
    }
    const guess = mayGuessBeside(access, earlier) ? access : mayGuessBeside(earlier, access) && earlier;
    if (guess) {
      this.#note(conflict, [guess.role]);
      return;
    }
    // A compare-and-swap loop starts from a plain load on any target.
    const couldBeAtomic = (role: Role) =>
      (role.mayBeAtomic && !isOutOfScope) || (!role.writes && plain.length === 1);
    this.#note(conflict, plain.every(couldBeAtomic) ? plain : []);
  }

  /** Reports the conflicts that nothing has explained. */
  settle(): void {
    for (const [pair, { suspects, draft, count }] of this.#doubts) {
      if (!isExplained(suspects)) this.#context.report(pair, () => draft, count);
    }
    this.#doubts.clear();
  }

  #note(conflict: Conflict, suspects: readonly Role[]): void {
    const { access, lane, earlier } = conflict;
    const { block, key, time } = access;
    const pair = pairOf(access.trace.id, earlier.trace.id);
    const last = this.#last;
    if (
      last.block === block &&
      last.key === key &&
      last.time === time &&
      last.lane === lane &&
      last.pair === pair
    )
      return;
    this.#last = { block, key, time, lane, pair };

    const describe = () => describeRace(conflict, this.#context.memory);
    if (suspects.length === 0) {
      this.#context.report(pair, describe);
    } else if (!isExplained(suspects)) {
      const doubt = this.#doubts.get(pair) ?? { suspects, draft: describe(), count: 0 };
      doubt.count++;
      this.#doubts.set(pair, doubt);
    }
  }

  /** Whether two stores leave the same bytes, so that their order cannot matter. */
  #storesTheSame({ access, lane, earlier, earlierLane, spans, overlap }: Conflict): boolean {
    if (access.role.action !== "store" || earlier.role.action !== "store") return false;
    const { address, bytes, offset } = overlap;
    const present =
      earlier === access ? undefined : bytesAt(access.block, spans.space === "lds", address, bytes);
    for (let at = 0; at < bytes; at++) {
      const other = earlier === access ? spans.storedByte(earlierLane, offset + at) : present?.[at];
      if (spans.storedByte(lane, offset + at) !== other) return false;
    }
    return true;
  }
}

function bytesAt(
  { lds, launch }: Block,
  isLds: boolean,
  address: number,
  size: number,
): Uint8Array | undefined {
  return isLds ? lds.subarray(address, address + size) : launch.state.view(address, size);
}

const isNarrow = (role: Role) => role.isNarrow && (role.isAtomic || role.mayBeAtomic);

/** A store's partner may be a store whose value nobody came to read, so one flag's store speaks for both. */
function isExplained(suspects: readonly Role[]): boolean {
  const [loads, stores] = [suspects.filter(({ writes }) => !writes), suspects.filter(({ writes }) => writes)];
  const serves = (role: Role) => role.servesAsAtomic;
  if (loads.length === 0) return stores.some(serves);
  // Only a load that spins makes a flag of a plain store.
  return loads.every((load) => (stores.length > 0 ? load.readsFlags : serves(load)));
}

/** Whether an access of one or two bytes meets only what a compiler has added to another, to make a dword of it. */
function isBeside(
  wide: PastAccess,
  lane: number,
  narrow: PastAccess,
  { address, bytes }: Conflict["overlap"],
): boolean {
  if (wide.bytes !== 4 || narrow.bytes >= 4) return false;
  const changed = wide.changedBits?.[lane];
  if (changed === undefined) return wide.role.isScalar;
  return (changed >>> (8 * (address % 4))) % 2 ** (8 * bytes) === 0;
}

/** A compare-and-swap of one or two bytes takes its first guess from the whole dword. */
const mayGuessBeside = (load: PastAccess, store: PastAccess) =>
  !load.role.writes && load.bytes === 4 && store.bytes < 4;

/** One number for two, whichever comes first. */
const pairOf = (a: number, b: number) => Math.max(a, b) * 2 ** 26 + Math.min(a, b);
