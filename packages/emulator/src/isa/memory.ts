/** The encodings that access memory: which fields make the address, and which hold the data. */
import { type Bits, signExtend } from "./bits.ts";
import type { FieldName } from "./encodings.ts";
import type { MemoryInstruction, Operand } from "./instruction.ts";
import type { Opcode } from "./opcodes.ts";
import { DWORD, operandOf, QWORD, register, type Shape } from "./operands.ts";
import { type AddressSpace, type MemoryEffect, operationNamed, type Scope } from "./operation.ts";

type Address = Pick<
  MemoryInstruction,
  "base" | "address" | "index" | "scalarOffset" | "offset" | "secondOffset"
>;

const RESOURCE: Shape = { type: "b32", dwords: 4 };

const isSpecial = (operand: Operand, name: string): boolean =>
  operand.kind === "special" && operand.name === name;
const signedOffset = (bits: Bits): number => signExtend(bits.get("offset"), bits.width("offset"));

function scalarOffsetIn(bits: Bits, code: number): Pick<Address, "scalarOffset"> {
  const scalarOffset = operandOf(bits, code, DWORD);
  return isSpecial(scalarOffset, "null") ? {} : { scalarOffset };
}

function scalarAddress(bits: Bits, { form, operation }: Opcode): Address {
  if (!operation.memory) return { offset: 0 };
  const base = operandOf(bits, 2 * bits.get("sbase"), form.descriptor ? RESOURCE : QWORD);
  if (!bits.has("hasOffset"))
    return { base, ...scalarOffsetIn(bits, bits.get("soffset")), offset: signedOffset(bits) };
  const offset = bits.get("hasOffset") ? signedOffset(bits) : 0;
  if (bits.get("hasSoffset")) return { base, ...scalarOffsetIn(bits, bits.get("soffset")), offset };
  return { base, ...(!bits.get("hasOffset") && scalarOffsetIn(bits, bits.get("offset") & 0x7f)), offset };
}

function ldsAddress(bits: Bits, { form, operation: { memory }, operands }: Opcode): Address {
  const offset = bits.get("offset");
  const lanes = operands.some(({ field }) => field === "vaddr") && {
    address: register("vgpr", bits.get("vaddr"), DWORD),
  };
  if (memory?.addressing !== "pair") return { ...lanes, offset };
  const step = memory.bytes * (form.stride64 ? 64 : 1);
  return { ...lanes, offset: step * (offset & 0xff), secondOffset: step * (offset >> 8) };
}

function flatAddress(bits: Bits): Address {
  const offset = bits.traits.hasSignedOffsets ? signedOffset(bits) : bits.get("offset");
  return { address: register("vgpr", bits.get("vaddr"), QWORD), offset };
}

/** Generations differ in which of two codes switches the scalar base off. */
function scalarBase(bits: Bits, shape: Shape): Operand | undefined {
  const base = operandOf(bits, bits.get("saddr"), DWORD);
  return isSpecial(base, "null") || isSpecial(base, "exec_hi")
    ? undefined
    : operandOf(bits, bits.get("saddr"), shape);
}

function globalAddress(bits: Bits, { operation }: Opcode): Address {
  const base = scalarBase(bits, QWORD);
  const lanes = operation.memory?.addressing !== "laneId" && {
    address: register("vgpr", bits.get("vaddr"), base ? DWORD : QWORD),
  };
  return { ...(base && { base }), ...lanes, offset: signedOffset(bits) };
}

function scratchAddress(bits: Bits): Address {
  const base = scalarBase(bits, DWORD);
  const hasNeither = bits.traits.hasScratchWithoutAddress && bits.get("saddr") === 0x7f;
  const hasLanes = bits.has("hasVaddr") ? bits.get("hasVaddr") === 1 : !base && !hasNeither;
  return {
    ...(base && { base }),
    ...(hasLanes && { address: register("vgpr", bits.get("vaddr"), DWORD) }),
    offset: signedOffset(bits),
  };
}

function bufferAddress(bits: Bits): Address {
  const first = bits.get("vaddr");
  return {
    base: operandOf(bits, 4 * bits.get("srsrc"), RESOURCE),
    ...(bits.get("idxen") === 1 && { index: register("vgpr", first, DWORD) }),
    ...(bits.get("offen") === 1 && { address: register("vgpr", first + bits.get("idxen"), DWORD) }),
    ...scalarOffsetIn(bits, bits.get("soffset")),
    offset: bits.traits.hasSignedOffsets ? signedOffset(bits) : bits.get("offset"),
  };
}

export const MEMORY_ENCODINGS = {
  SMEM: ["scalar", scalarAddress],
  DS: ["lds", ldsAddress],
  FLAT: ["flat", flatAddress],
  GLOBAL: ["global", globalAddress],
  SCRATCH: ["scratch", scratchAddress],
  MUBUF: ["buffer", bufferAddress],
} as const satisfies Record<string, readonly [AddressSpace, (bits: Bits, opcode: Opcode) => Address]>;

function dataOperands(bits: Bits, { operation, operands }: Opcode): Pick<MemoryInstruction, "dst" | "data"> {
  const operandIn = (name: FieldName): Operand | undefined => {
    const place = operands.find(({ field }) => field === name);
    if (!place) return undefined;
    if (name === "sdata") return operandOf(bits, bits.get(name), place);
    return register(bits.get("acc") ? "agpr" : "vgpr", bits.get(name), place);
  };
  const first = operandIn("vdata") ?? operandIn("sdata");
  if (first && (operation.memory?.action === "load" || operation.kind === "control"))
    return { dst: first, data: [] };
  const data = [first, operandIn("vdata1")].filter((operand) => operand !== undefined);
  const isAtomic = operation.memory?.action === "atomic" && bits.has("returns");
  if (isAtomic && !bits.get("returns")) return { data };
  // Buffer and scalar atomics return the old value over their data.
  const dst = isAtomic && !bits.has("vdst") ? first : operandIn("vdst");
  return dst ? { dst, data } : { data };
}

/** gfx12's hints for data that is used once: TH_LOAD_NT or TH_STORE_NT, and the bit TH_ATOMIC_NT. */
const NonTemporal = { move: 1, atomicBit: 2 } as const;

/** gfx9 has only `glc` for scalar accesses, and before gfx90a for all of them. LDS has no policy at all. */
const plainScope = (action: MemoryEffect["action"] | "fence", glc: number): Scope | undefined =>
  glc && action === "load" ? "device" : undefined;

function cachePolicy(bits: Bits, { operation }: Opcode): Pick<MemoryInstruction, "scope" | "nonTemporal"> {
  const action = operation.memory?.action ?? "fence";
  const near = bits.get("returns");
  const scope = bits.has("scope")
    ? bits.traits.scopeOf(action, near, bits.get("scope"))
    : plainScope(action, near);
  const hint = bits.get("temporalHint");
  const isHinted = action === "atomic" ? hint & NonTemporal.atomicBit : hint === NonTemporal.move;
  const scoped = scope ? { scope } : {};
  return isHinted || bits.get("nonTemporal") ? { ...scoped, nonTemporal: true } : scoped;
}

/** Each lane's value goes, as a dword at least, to its own place past `m0` and the load's own offset. */
function storeToLds(
  mnemonic: string,
  size: number,
  { bytes }: MemoryEffect,
  offset: number,
): MemoryInstruction {
  const memory = { space: "lds", action: "store", bytes: Math.max(bytes, 4), addressing: "laneId" } as const;
  const operation = { ...operationNamed("ds_store_addtid_b32"), memory };
  return { kind: "memory", operation, form: {}, mnemonic, size, space: "lds", data: [], offset };
}

export function decodeMemory(
  bits: Bits,
  opcode: Opcode,
  encoding: keyof typeof MEMORY_ENCODINGS,
): MemoryInstruction {
  const { mnemonic, operation, form, operands } = opcode;
  const [space, decodeAddress] = MEMORY_ENCODINGS[encoding];
  const address =
    operands.length > 0 || operation.memory || space === "lds" ? decodeAddress(bits, opcode) : { offset: 0 };
  const decoded = { kind: "memory", operation, form, mnemonic, size: bits.size, space } as const;
  const isIntoLds = operation.memory && (form.intoLds || bits.get("lds"));
  const data = isIntoLds
    ? { data: [], intoLds: storeToLds(mnemonic, bits.size, operation.memory, address.offset) }
    : dataOperands(bits, opcode);
  return Object.assign(decoded, data, address, cachePolicy(bits, opcode));
}
