/**
 * The part of a wave's first state that is the same in every workgroup, worked out once for a dispatch. `start-code.ts`
 * copies it to each new wave. A workgroup that is cut short along some axes has other threads, and so other templates.
 */

import type { InitialScalar, Plan } from "../execute/plan.ts";
import { Wave } from "../execute/wave.ts";
import { type Axis, coordinates, type Dim3, dim3, sizeOfGroup, volume } from "../grid.ts";
import { DWORD_RANGE, Field, rowBytes, Status, waveBytes } from "../layout.ts";
import { alignUp } from "../numbers.ts";

/** The templates follow this index of them, whose entries are dwords. */
export const Index = {
  /** The bytes from one wave to the next, and those of all a workgroup's waves. */
  waveBytes: 0,
  groupBytes: 4,
  templateBytes: 8,
  /** How much of the SGPRs and of the VGPRs a kernel has asked to have set. */
  scalarBytes: 12,
  threadIdBytes: 16,
  scratchLow: 20,
  /** Where in a wave the kernel wants its scratch offset, and its workgroup's x, y and z. */
  scratchOffsetAt: 24,
  positionAt: 28,
  /** For x, y and z: how many workgroups there are. */
  groups: 40,
  /** For x, y and z: how many of them are whole. */
  wholeGroups: 52,
  /** The first wave's template for each shape. A shape has a bit for each axis along which it is cut short. */
  shapes: 64,
  bytes: 128,
} as const;

/** A template is the start of a wave, up to the end of its `control` fields, and then the rows of its thread IDs. */
export const Template = {
  control: Field.exec,
  controlEnd: Field.isa + 4,
  threadIds: alignUp(Field.isa + 4, 64),
} as const;

/** SGPRs are copied this many bytes at a time. */
export const SCALAR_STEP = 32;

/** The bits of "Work-Group Info" in LLVM's AMDGPU guide, and the wave's number where RDNA's `TG_SIZE` has it. */
const GroupInfo = { orderedAppend: 6, waveNumber: 20, isFirstWave: 31 } as const;
/** Packed thread IDs have this many bits each. */
const THREAD_ID_BITS = 10;

const AXES = [0, 1, 2] as const;
const SHAPES = [0, 1, 2, 3, 4, 5, 6, 7];

const isCut = (shape: number, axis: Axis) => (shape & (1 << axis)) !== 0;
const lowBits = (count: number) => (count <= 0 ? 0 : -1 >>> (32 - Math.min(count, 32)));
const wholeGroups = ({ grid, groupSize }: Plan) => dim3((axis) => Math.floor(grid[axis] / groupSize[axis]));
const threadIdBytes = (plan: Plan) => (plan.packsThreadIds ? 1 : plan.threadIds) * rowBytes(plan.waveSize);
const templateBytes = (plan: Plan) => Template.threadIds + threadIdBytes(plan);

function shapesOf(plan: Plan): number[] {
  const whole = wholeGroups(plan);
  return SHAPES.filter((shape) =>
    AXES.every((axis) => !isCut(shape, axis) || whole[axis] < plan.groups[axis]),
  );
}

export function bytesOfTemplates(plan: Plan): number {
  return Index.bytes + shapesOf(plan).length * plan.wavesPerGroup * templateBytes(plan);
}

/** Writes the index at `start`, and the templates after it. `scratch` is the device address of the first stack. */
export function writeTemplates(words: Uint32Array, start: number, plan: Plan, scratch: number): void {
  const whole = wholeGroups(plan);
  const set = (offset: number, ...values: readonly number[]) => {
    for (let at = 0; at < values.length; at++) words[(start + offset) / 4 + at] = values[at] as number;
  };
  // A register that the kernel has not asked for goes to a field that is written again afterwards.
  const placeOf = (name: InitialScalar) =>
    plan.scalars.includes(name) ? 4 * plan.scalars.indexOf(name) : Field.position;

  words.fill(0, start / 4, (start + bytesOfTemplates(plan)) / 4);
  set(Index.waveBytes, waveBytes(plan.waveSize));
  set(Index.groupBytes, waveBytes(plan.waveSize) * plan.wavesPerGroup);
  set(Index.templateBytes, templateBytes(plan));
  set(Index.scalarBytes, alignUp(4 * plan.scalars.length || 1, SCALAR_STEP));
  set(Index.threadIdBytes, threadIdBytes(plan));
  set(Index.scratchLow, scratch % DWORD_RANGE);
  set(Index.scratchOffsetAt, placeOf("scratchOffset"));
  set(Index.positionAt, placeOf("groupX"), placeOf("groupY"), placeOf("groupZ"));
  set(Index.groups, ...plan.groups);
  set(Index.wholeGroups, ...whole);

  let next = start + Index.bytes;
  for (const shape of shapesOf(plan)) {
    set(Index.shapes + 4 * shape, next);
    const size = sizeOfGroup(
      plan,
      dim3((axis) => (isCut(shape, axis) ? whole[axis] : 0)),
    );
    for (let number = 0; number < plan.wavesPerGroup; number++, next += templateBytes(plan))
      writeTemplate(new Wave(words, next), plan, { number, size, scratch });
  }
}

/** The wave's `number` in a workgroup of this `size`. */
interface Member {
  readonly number: number;
  readonly size: Dim3;
  readonly scratch: number;
}

function writeTemplate(template: Wave, plan: Plan, member: Member): void {
  const lanes = Math.min(volume(member.size) - member.number * plan.waveSize, plan.waveSize);
  template.set(Field.isa, plan.isa);
  template.status = lanes > 0 ? Status.ready : Status.ended;
  if (lanes <= 0) return;
  template.set(Field.exec, lowBits(lanes));
  template.set(Field.exec + 4, lowBits(lanes - 32));
  template.setWide(Field.pc, plan.entry);
  template.setWide(Field.jumpedFrom, plan.entry);
  template.set(Field.mode, plan.mode);
  writeScalars(template, plan, member);
  writeThreadIds(template, plan, member);
}

function writeScalars(template: Wave, { scalars, waveSize }: Plan, { number, size, scratch }: Member): void {
  const values: Partial<Record<InitialScalar, number>> = {
    scratchLow: scratch % DWORD_RANGE,
    scratchHigh: Math.floor(scratch / DWORD_RANGE),
    groupInfo:
      Math.ceil(volume(size) / waveSize) |
      (number << GroupInfo.orderedAppend) |
      (number << GroupInfo.waveNumber) |
      (Number(number === 0) << GroupInfo.isFirstWave),
  };
  scalars.forEach((value, slot) => {
    template.set(4 * slot, typeof value === "number" ? value : (values[value] ?? 0));
  });
}

function writeThreadIds(template: Wave, plan: Plan, { number, size }: Member): void {
  const { waveSize, threadIds, packsThreadIds } = plan;
  const row = rowBytes(waveSize);
  let [x, y, z] = coordinates(number * waveSize, size);
  for (let at = Template.threadIds; at < Template.threadIds + row; at += 4) {
    if (packsThreadIds) {
      template.set(
        at,
        x | (threadIds > 1 ? y << THREAD_ID_BITS : 0) | (threadIds > 2 ? z << (2 * THREAD_ID_BITS) : 0),
      );
    } else {
      template.set(at, x);
      if (threadIds > 1) template.set(at + row, y);
      if (threadIds > 2) template.set(at + 2 * row, z);
    }
    if (++x < size[0]) continue;
    x = 0;
    if (++y < size[1]) continue;
    y = 0;
    z++;
  }
}
