import type { WaveView } from "@gpu/emulator";
import type { CheckContext } from "../check.ts";
import type { Draft } from "../collector.ts";
import { describeAccess } from "../report/words.ts";
import { locateAt } from "../runs.ts";
import type { Use } from "./flow.ts";
import type { Origin } from "./origin.ts";

const EFFECTS: Record<Use["kind"], readonly [message: string, action: string]> = {
  branch: ["decides a branch", "branch"],
  address: ["decides an address", "use as an address"],
  "host-call": ["reaches a host call", "passed to the host"],
};

const SOURCES: Record<Origin["space"], readonly [place: string, remedy: string]> = {
  lds: ["LDS", "write the shared variable first, and put a barrier between that and other threads' reads"],
  scratch: ["the stack", "give the local variable a value on every path to its use"],
  global: ["global memory", "fill the block before it is read, with calloc, memset or a copy from the host"],
};

export function describeUse({ memory }: CheckContext, wave: WaveView, use: Use): Draft {
  const { block, thread, trace, space, address, bytes } = use.origin;
  const [effect, action] = EFFECTS[use.kind];
  const [place, remedy] = SOURCES[space];
  return {
    kind: "uninitialised-value",
    message: `a value from ${place} that was never written ${effect}`,
    sites: [
      { action, location: locateAt(wave, use.lane, use.site) },
      {
        action: `earlier ${describeAccess("load", bytes)}`,
        location: block.dispatch.locate(block.position, thread, trace),
      },
    ],
    address: BigInt(address),
    object: space === "global" ? memory.objectAt(address) : undefined,
    remedy,
  };
}
