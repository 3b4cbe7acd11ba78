/**
 * Hears the bounds checks that clang compiles in. Arrays on the stack and in LDS have no symbols, so only the compiler
 * knows where they end. A failed check calls a handler of UBSan's, which `gpu cc --check` links as an empty function.
 */

import type { DispatchState, LoadedImage, WaveView } from "@gpu/emulator";
import type { Check, CheckContext } from "../check.ts";
import type { Draft } from "../collector.ts";
import { functionNamed } from "../stubs.ts";

/** The first argument of the handler for an index: a source position, and then two pointers to descriptions of types. */
const IndexCheck = { arrayType: 16, indexType: 24, bytes: 32 } as const;
/** A description has the type's kind, its details and then its name in quotes. */
const Type = { details: 2, name: 4 } as const;
const MAX_NAME_BYTES = 256;

type Describe = (
  dispatch: DispatchState,
  argument: (index: number) => bigint,
) => Pick<Draft, "message" | "isVague">;

const HANDLERS: Readonly<Record<string, Describe>> = {
  __ubsan_handle_out_of_bounds(dispatch, argument) {
    const check = read(dispatch, Number(argument(0)), IndexCheck.bytes);
    const typeAt = (field: number) => Number(check.readBigUInt64LE(field));
    const details = read(dispatch, typeAt(IndexCheck.indexType) + Type.details, 2).readUInt16LE();
    const index = (details & 1 ? BigInt.asIntN : BigInt.asUintN)(2 ** Math.min(details >> 1, 6), argument(1));
    return {
      message: `index ${index} is outside an array of type ${textAt(dispatch, typeAt(IndexCheck.arrayType) + Type.name)}`,
    };
  },
  __ubsan_handle_local_out_of_bounds: () => ({
    message: "a pointer is used outside the variable that it came from",
    isVague: true,
  }),
};

export function hearCompiledChecks({ inspector, stubs, report }: CheckContext): Check {
  const seen = new WeakSet<LoadedImage>();
  const replaceHandlers = (image: LoadedImage) => {
    for (const [name, describe] of Object.entries(HANDLERS)) {
      const handler = functionNamed(image, name);
      if (!handler) continue;
      stubs.replace(image, handler, (argument, wave, lane) => {
        report(`index ${wave.trace().id}`, () => ({
          kind: "index-out-of-bounds",
          ...describe(wave.block.dispatch, argument),
          sites: [{ action: "access", location: callerOf(wave, lane) }],
          remedy: "compare the index with the array's length",
        }));
        return undefined;
      });
    }
  };
  return {
    dispatchStarted() {
      for (const image of inspector.images) {
        if (!seen.has(image)) replaceHandlers(image);
        seen.add(image);
      }
    },
  };
}

function callerOf(wave: WaveView, lane: number) {
  const location = wave.locate(lane);
  return { ...location, frames: location.frames.slice(1) };
}

/** What is not there reads as zeros. */
function read(dispatch: DispatchState, address: number, size: number): Buffer {
  return Buffer.from(dispatch.view(address, size) ?? new Uint8Array(size));
}

function textAt(dispatch: DispatchState, address: number): string {
  const bytes: number[] = [];
  for (let byte = 1; byte !== 0 && bytes.length < MAX_NAME_BYTES; ) {
    byte = read(dispatch, address + bytes.length, 1).readUInt8();
    if (byte !== 0) bytes.push(byte);
  }
  return Buffer.from(bytes).toString();
}
