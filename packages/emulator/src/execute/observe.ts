/** Tells a probe of the instruction that a wave is about to run. Precise code has written all of its registers by then. */

import type { AluInstruction, Instruction, MemoryEffect, MemoryInstruction, Operand } from "../isa/index.ts";
import { Field } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import type { Access, Place, WaveProbe, WaveState } from "../probe.ts";
import { branchTarget } from "../translate/region/scan.ts";
import { unpackVariant } from "../variant.ts";
import type { Spans } from "../watch.ts";
import { OpenWave } from "./open-wave.ts";
import { ScalarReader, SpanFinder } from "./spans.ts";
import type { Wave } from "./wave.ts";

export function observe(probe: WaveProbe, memory: Memory, wave: Wave, instruction: Instruction): void {
  const state = stateOf(wave);
  const { traffic, barrier = [] } = instruction.operation;
  if (traffic && probe.issue) {
    const { counters } = unpackVariant(wave.variant).traits;
    const returns = instruction.kind === "memory" && instruction.dst !== undefined;
    probe.issue(
      state,
      traffic.map((kind) => counters[kind === "store" && returns ? "load" : kind]),
    );
  }
  for (const phase of barrier) probe.barrier?.(state, phase);

  if (instruction.kind === "memory" && instruction.operation.memory) {
    probe.access?.(state, accessOf(memory, wave, instruction));
    if (instruction.intoLds) probe.access?.(state, accessOf(memory, wave, instruction.intoLds));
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

function accessOf(memory: Memory, wave: Wave, instruction: MemoryInstruction): Access {
  const { action, space } = instruction.operation.memory as MemoryEffect;
  return {
    action,
    isScalar: space === "scalar",
    scope: instruction.scope,
    isNonTemporal: instruction.nonTemporal === true,
    places: placesOf(memory, wave, instruction),
  };
}

/** Of the indirect jumps, precise code tells only of those that return. */
function observeJump(probe: WaveProbe, wave: Wave, state: WaveState, instruction: AluInstruction): void {
  const { flow } = instruction.operation;
  const target = () =>
    BigInt(branchTarget(instruction, wave.pc + instruction.size) ?? scalarValue(wave, instruction.src[0]));
  if (flow === "call" || flow === "indirectCall") probe.call?.(state, target());
  if (flow === "indirectJump") probe.return?.(state, target());
}

export function stateOf(wave: Wave): WaveState {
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
  return new ScalarReader(operand).read(new OpenWave(wave));
}

function placesOf(memory: Memory, wave: Wave, instruction: MemoryInstruction): Place[] {
  const places: Place[] = [];
  const addPlaces = (_: Wave, { space, bytes, count, addresses, lengths, firstLanes, laneCounts }: Spans) => {
    for (let span = 0; span < count; span++) {
      const stride = lengths[span] === bytes ? 0 : bytes;
      for (let step = 0; step < (laneCounts[span] as number); step++) {
        const address = (addresses[span] as number) + step * stride;
        places.push({ lane: (firstLanes[span] as number) + step, space, address, bytes });
      }
    }
  };
  new SpanFinder(memory, { instruction, waveSize: wave.size }, [addPlaces]).find(new OpenWave(wave));
  return places.sort((a, b) => a.lane - b.lane);
}
