/** The C idioms that the API repeats: out-parameters, iteration by callback, and raw memory. */
import { constants } from "node:buffer";
import koffi from "koffi";
import { HSA_STATUS_SUCCESS } from "./generated/constants.ts";

/** A call that writes its answer through `out`. */
type Query = (out: ArrayBufferView) => unknown;

/** Attributes are as narrow as a `bool`, so the bytes that a call leaves alone read as zero. */
export function queryBigInt(query: Query): bigint {
  const out = new BigUint64Array(1);
  query(out);
  return out[0] ?? 0n;
}

export function queryNumber(query: Query): number {
  return Number(queryBigInt(query));
}

export function queryText(capacity: number, query: Query): string {
  const out = new Uint8Array(capacity + 1);
  query(out);
  return new TextDecoder().decode(out.subarray(0, out.indexOf(0)));
}

const VISITOR = koffi.pointer(koffi.proto("int32_t", ["uint64_t", "void *"]));

/** The handles that an `iterate` function passes to its callback. */
export function collect(iterate: (callback: bigint) => unknown): bigint[] {
  const handles: bigint[] = [];
  const callback = koffi.register((handle: bigint | number) => {
    handles.push(BigInt(handle));
    return HSA_STATUS_SUCCESS;
  }, VISITOR);
  try {
    iterate(callback);
  } finally {
    koffi.unregister(callback);
  }
  return handles;
}

/** The bytes at a host address. Touching them after they are freed crashes the process. */
export function viewMemory(address: bigint, size: number): Uint8Array {
  // V8 would end the process rather than throw.
  if (size > constants.MAX_LENGTH) throw new RangeError(`this Node cannot view ${size} bytes at once`);
  return new Uint8Array(koffi.view(address, size));
}

/** Where the bytes of a view lie in the host's memory. */
export function hostAddressOf(bytes: ArrayBufferView): bigint {
  return koffi.address(bytes);
}
