import type { Spans } from "@gpu/emulator";
import type { PastAccess, Wave } from "./order.ts";

/** Two accesses to the same bytes that nothing orders, one of which writes. It is valid only while the later one is heard. */
export interface Conflict {
  readonly wave: Wave;
  readonly access: PastAccess;
  readonly lane: number;
  readonly spans: Spans;
  readonly earlier: PastAccess;
  readonly earlierLane: number;
  /** The bytes that both touch, and where those start in the later lane's element. */
  readonly overlap: { readonly address: number; readonly bytes: number; readonly offset: number };
}
