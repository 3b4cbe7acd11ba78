/** A wave's last few plain loads, by which some of them turn out to belong to an atomic idiom. */

import type { Spans } from "@gpu/emulator";
import type { Role } from "./role.ts";

const KEPT = 4;
/** A load spins once it has read one address this often, with no other access in between. */
const SPINS = 32;

export class RecentLoads {
  readonly #roles: (Role | undefined)[] = Array.from({ length: KEPT });
  /** The lowest address of each load, and the one after its highest. */
  readonly #starts = new Float64Array(KEPT);
  readonly #ends = new Float64Array(KEPT);
  #latest = 0;
  #repeats = 0;

  /** Hears of each access that the wave makes. */
  note(role: Role, spans: Spans): void {
    if (role.isAtomic || role.writes) {
      this.#repeats = 0;
      if (role.isCompareExchange) this.#excuseFirstGuess(spans.addresses[0] as number);
      return;
    }
    const { start, end } = spans;
    const isOneElement = end - start === spans.bytes;
    if (isOneElement && this.#starts[this.#latest] === start && this.#roles[this.#latest] === role) {
      // Unoptimised code reloads its addresses from the stack, so only running it shows that a loop polls.
      if (++this.#repeats === SPINS && role.mayBeAtomic) role.becomePoll();
      return;
    }
    this.#repeats = 0;
    this.#latest = (this.#latest + 1) % KEPT;
    this.#roles[this.#latest] = role;
    this.#starts[this.#latest] = start;
    this.#ends[this.#latest] = end;
  }

  /** A new wave, or one that has passed a barrier, is not going round the same loop. */
  interrupt(): void {
    this.#repeats = 0;
  }

  /** A compare-and-swap loop takes its first guess from a plain load, and a stale guess does no harm. */
  #excuseFirstGuess(address: number): void {
    for (let age = 0; age < KEPT; age++) {
      const at = (this.#latest + KEPT - age) % KEPT;
      const role = this.#roles[at];
      if (role && address >= (this.#starts[at] as number) && address < (this.#ends[at] as number)) {
        role.servesAsAtomic = true;
        return;
      }
    }
  }
}
