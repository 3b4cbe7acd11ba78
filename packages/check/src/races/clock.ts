/**
 * Vector clocks, as immutable radix trees. A grid can have millions of waves, and a lock hands what one of them knows
 * to the next. So clocks share all the branches in which they agree, and joining two visits only those that differ.
 */

const BITS = 4;
const WIDTH = 1 << BITS;

interface Node {
  /** How many low bits of a key the nodes below this one use. At 0, the slots are times. */
  readonly shift: number;
  readonly slots: readonly Slot[];
}

/** An empty slot is 0 at every level. */
type Slot = Node | number;

/** A time for each key. It is 0 for those that the clock has not heard of. */
export type Clock = Node | undefined;

const EMPTY: readonly Slot[] = Array.from({ length: WIDTH }, () => 0);

export function timeIn(clock: Clock, key: number): number {
  if (!clock || key >>> clock.shift >= WIDTH) return 0;
  let slot: Slot = clock;
  while (typeof slot !== "number") slot = slot.slots[(key >>> slot.shift) % WIDTH] as Slot;
  return slot;
}

/** A clock in which `key` has at least this time. */
export function advance(clock: Clock, key: number, time: number): Clock {
  if (timeIn(clock, key) >= time) return clock;
  let root = clock ?? { shift: 0, slots: EMPTY };
  while (key >>> root.shift >= WIDTH) root = raise(root);
  return withTime(root, key, time);
}

/** The later time for each key. If one clock has them all, the result is that very clock. */
export function join(a: Clock, b: Clock): Clock {
  if (!a || !b || a === b) return a ?? b;
  if (a.shift < b.shift) return join(raise(a), b);
  return a.shift > b.shift ? join(raise(b), a) : joinNodes(a, b);
}

function raise(node: Node): Node {
  return { shift: node.shift + BITS, slots: EMPTY.with(0, node) };
}

function withTime({ shift, slots }: Node, key: number, time: number): Node {
  const at = (key >>> shift) % WIDTH;
  const copy = slots.slice();
  const child = (slots[at] || { shift: shift - BITS, slots: EMPTY }) as Node;
  copy[at] = shift === 0 ? time : withTime(child, key, time);
  return { shift, slots: copy };
}

function joinNodes(a: Node, b: Node): Node {
  const slots = a.slots.slice();
  let isA = true;
  let isB = true;
  for (let at = 0; at < WIDTH; at++) {
    const left = slots[at] as Slot;
    const right = b.slots[at] as Slot;
    if (left === right) continue;
    const joined = joinSlots(left, right);
    slots[at] = joined;
    isA &&= joined === left;
    isB &&= joined === right;
  }
  if (isB) return b;
  return isA ? a : { shift: a.shift, slots };
}

function joinSlots(left: Slot, right: Slot): Slot {
  if (typeof left === "number") return typeof right === "number" ? Math.max(left, right) : right;
  return typeof right === "number" ? left : joinNodes(left, right);
}
