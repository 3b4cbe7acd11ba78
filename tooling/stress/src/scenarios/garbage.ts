import { runHostile } from "../hostile.ts";
import type { Rig } from "../rig.ts";

const GRIDS = [{ threads: 1 }, { threads: 5 }, { threads: 32, blocks: 3 }];

/** A client that writes seeded garbage into the RPC buffer. */
export function garbage(rig: Rig): Promise<string> {
  return runHostile(rig, ({ target }, seed) => ({
    image: target.images.garbage,
    args: [`${seed}`],
    ...GRIDS[seed % GRIDS.length],
  }));
}
