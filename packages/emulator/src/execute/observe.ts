/** Tells a probe of the instruction that a wave is about to run. Precise code has written all of its registers by then. */

import type { AluInstruction, Instruction, MemoryEffect, MemoryInstruction, Operand } from "../isa/index.ts";
import { Aperture, DWORD_RANGE, Field, rowOffset, Slot } from "../layout.ts";
import { BufferDescriptor } from "../memory/buffer.ts";
import type { Place, WaveProbe, WaveState } from "../probe.ts";
import { M0_ADDRESS } from "../translate/memory/index.ts";
import { branchTarget } from "../translate/region/scan.ts";
import { registerOf, slotOf } from "../translate/register-numbers.ts";
import { unpackVariant } from "../variant.ts";
import type { Wave } from "./wave.ts";

export function observe(probe: WaveProbe, wave: Wave, instruction: Instruction): void {
  const state = stateOf(wave);
  const { traffic, barrier = [], memory } = instruction.operation;
  if (traffic && probe.issue) {
    const { counters } = unpackVariant(wave.variant).traits;
    const returns = instruction.kind === "memory" && instruction.dst !== undefined;
    probe.issue(
      state,
      traffic.map((kind) => counters[kind === "store" && returns ? "load" : kind]),
    );
  }
  for (const phase of barrier) probe.barrier?.(state, phase);

  if (instruction.kind === "memory" && memory) {
    probe.access?.(state, {
      action: memory.action,
      isScalar: memory.space === "scalar",
      scope: instruction.scope,
      isNonTemporal: instruction.nonTemporal === true,
      places: placesOf(wave, state.exec, instruction, memory),
    });
  } else if (instruction.kind === "wait") {
    const added = scalarValue(wave, instruction.added);
    probe.wait?.(
      state,
      Object.fromEntries(
        Object.entries(instruction.limits).map(([counter, limit]) => [counter, limit + added]),
      ),
    );
  } else if (instruction.kind === "fence") probe.fence?.(state, instruction.fence);
  else if (instruction.kind === "alu") observeJump(probe, wave, state, instruction);
}

/** Of the indirect jumps, precise code tells only of those that return. */
function observeJump(probe: WaveProbe, wave: Wave, state: WaveState, instruction: AluInstruction): void {
  const { flow } = instruction.operation;
  const target = () =>
    BigInt(branchTarget(instruction, wave.pc + instruction.size) ?? scalarValue(wave, instruction.src[0]));
  if (flow === "call" || flow === "indirectCall") probe.call?.(state, target());
  if (flow === "indirectJump") probe.return?.(state, target());
}

function stateOf(wave: Wave): WaveState {
  const position = (axis: number) => wave.get(Field.position + 4 * axis);
  return {
    id: wave.address,
    size: wave.size,
    pc: wave.getExact(Field.pc),
    exec: BigInt.asUintN(wave.size, wave.getExact(Field.exec)),
    block: [position(0), position(1), position(2)],
    index: wave.get(Field.indexInGroup),
  };
}

function scalarValue(wave: Wave, operand: Operand | undefined): number {
  if (operand?.kind === "constant") return Number(operand.value);
  const slot = operand && slotOf(operand);
  if (slot === undefined) return 0;
  return operand?.dwords === 2 ? wave.getWide(4 * slot) : wave.get(4 * slot);
}

function laneValue(wave: Wave, operand: Operand | undefined, lane: number): number {
  if (!operand) return 0;
  const dword = (index: number) => wave.get(rowOffset(registerOf(operand) + index, wave.size) + 4 * lane);
  return operand.dwords === 2 ? dword(0) + dword(1) * DWORD_RANGE : dword(0);
}

function placesOf(wave: Wave, exec: bigint, instruction: MemoryInstruction, effect: MemoryEffect): Place[] {
  const { offset, secondOffset } = instruction;
  const lanes = [...exec.toString(2)].reverse().flatMap((bit, lane) => (bit === "1" ? [lane] : []));
  const offsets = secondOffset === undefined ? [offset] : [offset, secondOffset];
  const placesFor = instruction.base?.dwords === 4 ? placesInBuffer : placesByAddress;
  return (effect.space === "scalar" ? [lanes[0] ?? 0] : lanes).flatMap((lane) =>
    offsets.flatMap((each) => placesFor(wave, instruction, effect, lane, each)),
  );
}

function placesByAddress(
  wave: Wave,
  instruction: MemoryInstruction,
  effect: MemoryEffect,
  lane: number,
  offset: number,
): Place[] {
  const { space, bytes, addressing } = effect;
  const usesM0 = space === "lds" && !instruction.address;
  const base = usesM0 ? wave.get(4 * Slot.m0) & M0_ADDRESS : scalarValue(wave, instruction.base);
  const own = addressing === "laneId" ? 4 * lane : laneValue(wave, instruction.address, lane);
  const address = base + own + scalarValue(wave, instruction.scalarOffset) + offset;
  const aperture = space === "flat" ? Math.floor(address / DWORD_RANGE) : undefined;
  if (space === "lds" || aperture === Aperture.lds)
    return [{ lane, space: "lds", address: address >>> 0, bytes }];
  if (space === "scratch" || aperture === Aperture.scratch)
    return [{ lane, space: "scratch", address: address >>> 0, bytes }];
  const ignored = space === "scalar" ? address % Math.min(bytes, 4) : 0;
  return [{ lane, space: "global", address: address - ignored, bytes }];
}

function placesInBuffer(
  wave: Wave,
  instruction: MemoryInstruction,
  effect: MemoryEffect,
  lane: number,
  added: number,
): Place[] {
  const { base, index, address } = instruction;
  const { space, action, bytes } = effect;
  const buffer = new BufferDescriptor(wave, (base && slotOf(base)) ?? 0);
  const offset = (laneValue(wave, address, lane) + added) >>> 0;
  const scalarOffset = scalarValue(wave, instruction.scalarOffset);
  if (buffer.isStack && space === "buffer")
    return [{ lane, space: "scratch", address: buffer.stackOffset(offset, scalarOffset), bytes }];
  const access = { lane, record: index && laneValue(wave, index, lane), offset, scalarOffset, bytes };
  const pieces = buffer.pieces(
    access,
    space === "scalar" ? "scalar" : action === "atomic" ? "atomic" : "vector",
  );
  return pieces.map((piece) => ({ lane, space: "global", address: piece.address, bytes: piece.size }));
}
