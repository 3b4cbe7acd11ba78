/** The words of the findings about bounds. */

import type { ThreadLocation } from "@gpu/emulator";
import type { Draft } from "../collector.ts";
import { type Actor, type Block, historyOf, objectOf, sitesOf } from "../heap/blocks.ts";
import { objectOfVariable, type Variable } from "../heap/variables.ts";
import type { MemoryObject } from "../report/finding.ts";
import { counted, describeAccess, describeObject, hex } from "../report/words.ts";

/** One lane's access. */
export interface BadAccess {
  readonly action: "load" | "store" | "atomic";
  readonly address: number;
  readonly bytes: number;
}

const REMEDIES = {
  heap: "compare the index with the size that was allocated, which counts bytes and not elements",
  buffer: "guard the index with the length, since a grid is often larger than its data, or allocate more",
  global: "compare the index with the array's length",
};

export function outsideBlock(access: BadAccess, location: ThreadLocation, block: Block): Draft {
  const object = objectOf(block);
  const draft = accessDraft(access, location, object, block.isFreed ? ", which was freed" : "");
  const sites = [...draft.sites, ...historyOf(block)];
  if (!block.isFreed)
    return { ...draft, kind: `${block.kind}-overflow`, sites, remedy: REMEDIES[block.kind] };
  const remedy = "free the memory only once every thread has finished with it";
  return { ...draft, kind: "use-after-free", sites, remedy };
}

/** There is no block nearby to name. */
export function inUnusedChunk(access: BadAccess, location: ThreadLocation): Draft {
  const action = describeAccess(access.action, access.bytes);
  return {
    kind: "heap-overflow",
    message: `${action} in a part of the heap that malloc has not handed out`,
    sites: [{ action, location }],
    address: BigInt(access.address),
    remedy: REMEDIES.heap,
  };
}

export function outsideVariable(access: BadAccess, location: ThreadLocation, variable: Variable): Draft {
  return {
    ...accessDraft(access, location, objectOfVariable(variable)),
    kind: "global-overflow",
    remedy: REMEDIES.global,
  };
}

/** The code does not show which of the two variables it means. */
export function acrossVariables(
  access: BadAccess,
  location: ThreadLocation,
  reached: Variable,
  other: Variable,
): Draft {
  const draft = outsideVariable(access, location, reached);
  const [first, second] = [reached, other].map((each) => describeObject(objectOfVariable(each)));
  return {
    ...draft,
    message: `${draft.sites[0]?.action} in ${first}, through a pointer that also reaches ${second}`,
  };
}

export function outsideLds(access: BadAccess, location: ThreadLocation, ldsBytes: number): Draft {
  const action = describeAccess(access.action, access.bytes);
  return {
    kind: "lds-overflow",
    message: `${action} at LDS offset ${access.address | 0}, where the block has ${counted(ldsBytes, "byte")}`,
    sites: [{ action, location }],
    address: BigInt(access.address),
    remedy: "compare the index with the shared array's length, or give the launch more dynamic shared memory",
  };
}

/** `block` is the one that last started at the address, if any did. */
export function badFree(address: bigint, actor: Actor | undefined, block: Block | undefined): Draft {
  if (!block?.isFreed) {
    const message = `free of ${hex(address)}, which malloc did not return`;
    return {
      kind: "bad-free",
      message,
      sites: sitesOf("free", actor),
      address,
      remedy: "pass free the very pointer that malloc returned",
    };
  }
  const object = objectOf(block);
  return {
    kind: "double-free",
    message: `second free of ${describeObject(object)}`,
    sites: [...sitesOf("freed again", actor), ...historyOf(block)],
    address,
    object,
    remedy: "let one thread free each block, once",
  };
}

function accessDraft(access: BadAccess, location: ThreadLocation, object: MemoryObject, state = "") {
  const action = describeAccess(access.action, access.bytes);
  const message = `${action} ${placeOf(access, object)} ${describeObject(object)}${state}`;
  return { message, sites: [{ action, location }], address: BigInt(access.address), object };
}

function placeOf({ address, bytes }: BadAccess, object: MemoryObject): string {
  const offset = address - Number(object.address);
  if (offset < 0) return `at offset ${offset}, before the start of`;
  if (offset >= object.size) return `at offset ${offset}, past the end of`;
  return offset + bytes > object.size
    ? `at offset ${offset}, partly past the end of`
    : `at offset ${offset} of`;
}
