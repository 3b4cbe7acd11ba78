/** How generated code checks a device address and finds it in the WebAssembly memory. */

import type { WaveSize } from "../../isa/index.ts";
import { Aperture, Area, Field, GRANULE, GRANULE_SHIFT, READ_ONLY, rowBytes } from "../../layout.ts";
import { EXACT_REACH, MAX_ENTRY } from "../../memory/allocation-table.ts";
import { BufferField, RangeCheck } from "../../memory/buffer.ts";
import { Action, packRequest, RESOURCE_SHIFT, type Space } from "../../memory/request.ts";
import { Scalar, type ScalarLike } from "../../values/index.ts";
import type { FunctionBuilder } from "../../wasm/function.ts";
import { i32 } from "../../wasm/instructions.ts";
import { Local, load, store } from "../emit.ts";
import { Service, service } from "../routines.ts";

/** What the code for one form of memory instruction depends on. */
export interface AccessForm {
  readonly space: Space;
  readonly action: Action;
  readonly bytes: number;
  readonly signed: boolean;
  readonly waveSize: WaveSize;
  /** The trait of that name, for a buffer. */
  readonly selectsRangeCheck: boolean;
  /** Whether an access that goes lane by lane uses fuel in proportion. It must not where fuel is also the clock. */
  readonly chargesForLanes: boolean;
}

export interface AccessOperands {
  readonly wave: Scalar;
  /** The part of the address that all lanes share. A buffer keeps its scalar offset apart, in the high dword. */
  readonly base: Scalar;
  /** The instruction's offset in its region. */
  readonly site: Scalar;
  /** For a buffer, what `packResource` gives. */
  readonly resource?: Scalar | undefined;
}

/** One memory instruction, as the routine that carries it out sees it. */
export interface Accessor extends AccessForm, AccessOperands {
  readonly code: FunctionBuilder;
}

/** Where an address is, if all the conditions hold. */
export interface Place {
  readonly conditions: readonly Scalar[];
  readonly pointer: Scalar;
}

/** Read with its sign, a read-only granule's entry is negative, so it has no room for a write. */
function entryOf(granule: Scalar, action: Action): Scalar {
  const entry = new Scalar(i32.load8_s(Area.allocationTable, granule.node));
  return action === Action.load ? entry.and(READ_ONLY - 1) : entry;
}

/** The conditions on which one block of the fast memory holds so many bytes from an address. They are at most 33. */
export function isAllocated(address: Scalar, bytes: number, action: Action): [Scalar, Scalar] {
  const end = address.low.and(GRANULE - 1).add(bytes);
  return [address.high.eq(Aperture.fast), end.leSigned(entryOf(address.low.shr(GRANULE_SHIFT), action))];
}

/**
 * Conditions that are enough for one block to hold a range of any length, though they may fail near its end. They come
 * to one comparison, since the least entry that reaches far enough is known while translating.
 */
export function surelyAllocated(address: Scalar, length: number, action: Action): Scalar[] {
  if (length + GRANULE - 1 <= EXACT_REACH) return isAllocated(address, length, action);
  const least = EXACT_REACH + Math.ceil(Math.log2((length + GRANULE - 1) / EXACT_REACH));
  const entry = entryOf(address.low.shr(GRANULE_SHIFT), action);
  return [address.high.eq(Aperture.fast), entry.sub(least).le(MAX_ENTRY - least)];
}

/** Where so many bytes from an offset in the workgroup's LDS are. */
export function ldsPlace(wave: Scalar, offset: Scalar, bytes: number): Place {
  return {
    conditions: [fitsIn(offset, bytes, load(wave, Field.ldsSize))],
    pointer: load(wave, Field.lds).add(offset),
  };
}

function fitsIn(offset: Scalar, bytes: ScalarLike, size: Scalar): Scalar {
  return offset.resize(64).add(bytes).le(size);
}

type Descriptor = (dword: number) => Scalar;

function fieldOf(descriptor: Descriptor, [dword, low, width]: BufferField): Scalar {
  return width === 32
    ? descriptor(dword)
    : descriptor(dword)
        .shr(low)
        .and(2 ** width - 1);
}

function descriptorOf({ wave, resource = Scalar.of(0) }: Accessor): Descriptor {
  const first = wave.add(resource.and(0xff).shl(2));
  return (dword) => load(first, 4 * dword);
}

/** The same as `BufferDescriptor.isStack`. */
export function describesStack(wave: Scalar, descriptor: Descriptor): Scalar {
  const startsAtStack = fieldOf(descriptor, BufferField.baseLow).eq(load(wave, Field.scratchAddress));
  return startsAtStack.and(fieldOf(descriptor, BufferField.addsThreadId));
}

/**
 * The device address of a range of a plain buffer, if all of it is in range, or else zero. Any other buffer is left
 * to the slow path.
 */
function inPlainBuffer(accessor: Accessor, address: Scalar, length: ScalarLike): Scalar {
  const field = (which: BufferField) => fieldOf(descriptorOf(accessor), which);
  const hasIndex = (accessor.resource ?? Scalar.of(0)).shr(8);
  let isPlain = hasIndex.or(field(BufferField.swizzle)).or(field(BufferField.addsThreadId)).isZero();
  if (accessor.selectsRangeCheck)
    isPlain = isPlain.and(field(BufferField.rangeCheck).ne(RangeCheck.indexAndOffset));
  const offset = address.low.resize(64).add(address.high);
  const start = Scalar.join(field(BufferField.baseLow), field(BufferField.baseHigh)).add(offset);
  return isPlain.and(offset.add(length).le(field(BufferField.records))).select(start, 0);
}

/** The places with consecutive bytes that one lane's address may lead to. */
export function linearPlaces(accessor: Accessor, address: Scalar): Place[] {
  const { space, action, bytes, wave } = accessor;
  const fast = (device: Scalar) => ({ conditions: isAllocated(device, bytes, action), pointer: device.low });
  const lds = ldsPlace(wave, address.low, bytes);
  if (space === "global") return [fast(address)];
  if (space === "buffer") return [fast(inPlainBuffer(accessor, address, bytes))];
  if (space === "lds") return [lds];
  return space === "flat"
    ? [fast(address), { ...lds, conditions: [address.high.eq(Aperture.lds), ...lds.conditions] }]
    : [];
}

/** Ranges that are checked as a whole are shorter than this. */
export const MAX_RANGE = 2 ** 30;

/** An entry from here up reaches 1,536 bytes, which is further than a whole wave's consecutive elements go. */
const FAR_FROM_END = EXACT_REACH + 4;

/**
 * Gives the pointer to `length` consecutive bytes from `address`, or zero unless one block or the LDS holds them all.
 * A short range is one of at most 1,024 bytes.
 */
export function locateRange(accessor: Accessor, address: Scalar, length: Scalar, isShort = false): Scalar {
  const { code, space, action, wave } = accessor;
  const device = Local.holding(code, space === "buffer" ? inPlainBuffer(accessor, address, length) : address);
  const inLds = fitsIn(device.low, length, load(wave, Field.ldsSize));
  const ldsPointer = (isLds: Scalar) => isLds.select(load(wave, Field.lds).add(device.low), 0);
  if (space === "lds") return Local.holding(code, ldsPointer(inLds));

  const pointer = Local.holding(
    code,
    space === "flat" ? ldsPointer(device.high.eq(Aperture.lds).and(inLds)) : Scalar.of(0),
  );
  code.block((done) => {
    code.jumpIf(device.high.ne(Aperture.fast).node, done);
    const granule = Local.holding(code, device.low.shr(GRANULE_SHIFT));
    const needed = Local.holding(code, device.low.and(GRANULE - 1).add(length));
    const entry = Local.holding(code, entryOf(granule, action));
    const isFarFromEnd = entry.sub(FAR_FROM_END).le(MAX_ENTRY - FAR_FROM_END);
    const walk = () =>
      code.loop((again) => {
        // A mailbox's entry is doubled so often that its reach comes out as zero.
        const doubled = Scalar.of(EXACT_REACH).shl(entry.sub(EXACT_REACH));
        const reach = Local.holding(code, entry.leSigned(EXACT_REACH).select(entry, doubled));
        code.if(reach.ltSigned(needed).node, () => {
          code.jumpIf(reach.ltSigned(GRANULE).node, done);
          code.emit(needed.set(needed.sub(reach.and(-GRANULE))));
          code.emit(granule.set(granule.add(reach.shr(GRANULE_SHIFT))));
          code.emit(entry.set(entryOf(granule, action)));
          code.jump(again);
        });
      });
    code.block((found) => {
      if (isShort) code.jumpIf(isFarFromEnd.node, found);
      walk();
    });
    code.emit(pointer.set(device.low));
  });
  return pointer;
}

/** Whether an address is on the stack, where the lanes' bytes are interleaved. */
export function isOnStack(accessor: Accessor, address: Scalar): Scalar | undefined {
  const { space, wave } = accessor;
  if (space === "flat") return address.high.eq(Aperture.scratch);
  if (space === "buffer") return describesStack(wave, descriptorOf(accessor));
  return space === "scratch" ? Scalar.of(1) : undefined;
}

/** Lane 0's place in scratch. The other lanes' dwords follow it, and its next dword is a row further on. */
export function scratchPlace(accessor: Accessor, address: Scalar): Place | undefined {
  const { space, bytes, wave, waveSize } = accessor;
  const isStack = isOnStack(accessor, address);
  if (!isStack) return undefined;
  // A buffer's scalar offset counts the bytes of all lanes.
  const offset = space === "buffer" ? address.low.add(address.high.shr(Math.log2(waveSize))) : address.low;
  const inOneDword = offset.and(3).le(Math.max(4 - bytes, 0));
  const conditions = [isStack, fitsIn(offset, bytes, load(wave, Field.fastScratchSize)), inOneDword];
  const row = offset.shr(2).mul(rowBytes(waveSize));
  return { conditions, pointer: load(wave, Field.scratch).add(row).add(offset.and(3)) };
}

/** Uses up as much fuel as so many instructions would, which keeps slices short however costly their instructions. */
export function charge({ code, chargesForLanes, wave }: Accessor, instructions: ScalarLike): void {
  if (chargesForLanes) code.emit(store(wave, Field.fuel, load(wave, Field.fuel).sub(instructions)));
}

const SLOW_PATH_COST = 16;

/** Hands the access to JavaScript, which moves its bytes through `Field.transfer` or ends the run. */
export function slowPath(accessor: Accessor, action: Action, address: Scalar, lane: Scalar): void {
  const { code, space, bytes, wave, site, resource = Scalar.of(0) } = accessor;
  code.emitTogether([
    store(wave, Field.address, address),
    store(wave, Field.lane, lane),
    store(wave, Field.site, load(wave, Field.regionStart).add(site)),
    store(wave, Field.request, resource.shl(RESOURCE_SHIFT).or(packRequest(action, space, bytes))),
  ]);
  code.emit(service(Service.access, wave));
  charge(accessor, SLOW_PATH_COST);
}
