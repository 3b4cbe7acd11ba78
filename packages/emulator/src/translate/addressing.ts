/** How generated code checks a device address and finds it in the WebAssembly memory. */

import type { WaveSize } from "../isa/index.ts";
import { Aperture, Area, Field, GRANULE, GRANULE_SHIFT, READ_ONLY, rowBytes } from "../layout.ts";
import { Action, ADD_THREAD_ID, packRequest, RESOURCE_SHIFT, type Space } from "../memory/request.ts";
import { Scalar, type ScalarLike } from "../values/index.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import { i32 } from "../wasm/instructions.ts";
import { load, store } from "./emit.ts";
import type { Routines } from "./routines.ts";

/** One memory instruction, as the routine that carries it out sees it. */
export interface Accessor {
  readonly code: FunctionBuilder;
  readonly routines: Routines;
  readonly waveSize: WaveSize;
  readonly space: Space;
  readonly action: Action;
  readonly bytes: number;
  readonly wave: Scalar;
  /** The low dword of the instruction's address. */
  readonly site: Scalar;
  /** For a buffer, what `packResource` gives. */
  readonly resource: Scalar;
}

/** Where an address is, if `isValid`. */
export interface Place {
  readonly isValid: Scalar;
  readonly pointer: Scalar;
}

/** Only the first byte is checked. The rest can at worst reach the gap that follows every block. */
function isAllocated(pointer: Scalar, action: Action): Scalar {
  const entry = pointer.shr(GRANULE_SHIFT).node;
  // Read with its sign, a read-only granule has a negative number of bytes.
  const used = new Scalar(i32.load8_s(Area.allocationTable, entry));
  return pointer.and(GRANULE - 1).ltSigned(action === Action.load ? used.and(READ_ONLY - 1) : used);
}

function fitsIn(offset: Scalar, bytes: number, size: Scalar): Scalar {
  return offset.resize(64).add(bytes).le(size);
}

/** The places with consecutive bytes that `address` may lead to. */
export function linearPlaces({ space, action, bytes, wave }: Accessor, address: Scalar): Place[] {
  const offset = address.low;
  const home = { isValid: address.high.eq(Aperture.fast).and(isAllocated(offset, action)), pointer: offset };
  const inLds = fitsIn(offset, bytes, load(wave, Field.ldsSize));
  const pointer = load(wave, Field.lds).add(offset);
  if (space === "global") return [home];
  if (space === "lds") return [{ isValid: inLds, pointer }];
  return space === "flat" ? [home, { isValid: address.high.eq(Aperture.lds).and(inLds), pointer }] : [];
}

/** Lane 0's place in scratch. The other lanes' dwords follow it, and its next dword is a row further on. */
export function scratchPlace(accessor: Accessor, address: Scalar): Place | undefined {
  const { space, bytes, wave, waveSize, resource } = accessor;
  if (space === "global" || space === "lds") return undefined;
  // A buffer's scalar offset, kept in the high dword, counts the bytes of all lanes.
  const offset = space === "buffer" ? address.low.add(address.high.shr(Math.log2(waveSize))) : address.low;
  const inOneDword = offset.and(3).le(Math.max(4 - bytes, 0));
  let isValid = fitsIn(offset, bytes, load(wave, Field.fastScratchSize)).and(inOneDword);
  if (space === "flat") isValid = isValid.and(address.high.eq(Aperture.scratch));
  if (space === "buffer")
    isValid = isValid.and(
      load(wave.add(resource.and(0xff).shl(2)), 12)
        .and(ADD_THREAD_ID)
        .ne(0),
    );
  const row = offset.shr(2).mul(rowBytes(waveSize));
  return { isValid, pointer: load(wave, Field.scratch).add(row).add(offset.and(3)) };
}

/** Uses up as much fuel as so many instructions would, which keeps slices short however costly their instructions. */
export function charge({ code, routines, wave }: Accessor, instructions: ScalarLike): void {
  if (routines.chargesForLanes) code.emit(store(wave, Field.fuel, load(wave, Field.fuel).sub(instructions)));
}

const SLOW_PATH_COST = 16;

/** Hands the access to JavaScript, which moves its bytes through `Field.transfer` or ends the run. */
export function slowPath(accessor: Accessor, action: Action, address: Scalar, lane: Scalar): void {
  const { code, routines, space, bytes, wave, site, resource } = accessor;
  code.emitTogether([
    store(wave, Field.address, address),
    store(wave, Field.lane, lane),
    store(wave, Field.site, site),
    store(wave, Field.request, resource.shl(RESOURCE_SHIFT).or(packRequest(action, space, bytes))),
  ]);
  code.emit(routines.service("access", wave));
  charge(accessor, SLOW_PATH_COST);
}
