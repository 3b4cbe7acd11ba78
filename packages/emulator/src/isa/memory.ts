/** The encodings that access memory: which fields make the address, and which hold the data. */
import { type Bits, signExtend } from "./bits.ts";
import type { FieldName } from "./encodings.ts";
import type { AddressSpace, MemoryInstruction, Operand } from "./instruction.ts";
import type { Opcode } from "./opcodes.ts";
import { DWORD, operandOf, QWORD, register, type Shape } from "./operands.ts";
import { isGfx9 } from "./targets.ts";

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

function scalarAddress(bits: Bits, { mnemonic }: Opcode): Address {
  if (mnemonic.includes("time")) return { offset: 0 };
  const base = operandOf(bits, 2 * bits.get("sbase"), mnemonic.startsWith("s_buffer") ? RESOURCE : QWORD);
  if (!isGfx9(bits.target))
    return { base, ...scalarOffsetIn(bits, bits.get("soffset")), offset: signedOffset(bits) };
  const offset = bits.get("hasOffset") ? signedOffset(bits) : 0;
  if (bits.get("hasSoffset")) return { base, ...scalarOffsetIn(bits, bits.get("soffset")), offset };
  return { base, ...(!bits.get("hasOffset") && scalarOffsetIn(bits, bits.get("offset") & 0x7f)), offset };
}

function ldsAddress(bits: Bits, { mnemonic, slots }: Opcode): Address {
  const offset = bits.get("offset");
  const lanes = slots.some(({ field }) => field === "vaddr") && {
    address: register("vgpr", bits.get("vaddr"), DWORD),
  };
  if (!/(read|write|wrxchg)2|2addr/.test(mnemonic)) return { ...lanes, offset };
  const step = (mnemonic.endsWith("b64") ? 8 : 4) * (/st(ride)?64/.test(mnemonic) ? 64 : 1);
  return { ...lanes, offset: step * (offset & 0xff), secondOffset: step * (offset >> 8) };
}

function flatAddress(bits: Bits): Address {
  const offset = bits.target.generation === "gfx12" ? signedOffset(bits) : bits.get("offset");
  return { address: register("vgpr", bits.get("vaddr"), QWORD), offset };
}

/** Generations differ in which of two codes switches the scalar base off. */
function scalarBase(bits: Bits, shape: Shape): Operand | undefined {
  const base = operandOf(bits, bits.get("saddr"), DWORD);
  return isSpecial(base, "null") || isSpecial(base, "exec_hi")
    ? undefined
    : operandOf(bits, bits.get("saddr"), shape);
}

function globalAddress(bits: Bits, { mnemonic }: Opcode): Address {
  const base = scalarBase(bits, QWORD);
  const lanes = !mnemonic.includes("addtid") && {
    address: register("vgpr", bits.get("vaddr"), base ? DWORD : QWORD),
  };
  return { ...(base && { base }), ...lanes, offset: signedOffset(bits) };
}

function scratchAddress(bits: Bits): Address {
  const base = scalarBase(bits, DWORD);
  // Without a bit of its own for this, gfx10.3 spends the second "off" code on having neither address.
  const hasNeither = !isGfx9(bits.target) && bits.get("saddr") === 0x7f;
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
    offset: bits.target.generation === "gfx12" ? signedOffset(bits) : bits.get("offset"),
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

function dataOperands(bits: Bits, { mnemonic, slots }: Opcode): Pick<MemoryInstruction, "dst" | "data"> {
  const operandIn = (name: FieldName): Operand | undefined => {
    const slot = slots.find(({ field }) => field === name);
    if (!slot) return undefined;
    if (name === "sdata") return operandOf(bits, bits.get(name), slot);
    return register(bits.get("acc") ? "agpr" : "vgpr", bits.get(name), slot);
  };
  const first = operandIn("vdata") ?? operandIn("sdata");
  if (first && /load|time/.test(mnemonic)) return { dst: first, data: [] };
  const data = [first, operandIn("vdata1")].filter((operand) => operand !== undefined);
  const isAtomic = mnemonic.includes("atomic");
  if (isAtomic && !bits.get("returns")) return { data };
  // Buffer and scalar atomics return the old value over their data.
  const dst = isAtomic && !bits.has("vdst") ? first : operandIn("vdst");
  return { ...(dst && { dst }), data };
}

/** Before gfx12, the bit that makes an atomic return a value makes a load miss the cache. */
const isCoherent = (bits: Bits): boolean =>
  bits.get("scope") !== 0 || (bits.get("returns") === 1 && bits.target.generation !== "gfx12");

export function decodeMemory(
  bits: Bits,
  opcode: Opcode,
  encoding: keyof typeof MEMORY_ENCODINGS,
): MemoryInstruction {
  const { mnemonic, slots } = opcode;
  const [space, decodeAddress] = MEMORY_ENCODINGS[encoding];
  const address = slots.length > 0 ? decodeAddress(bits, opcode) : { offset: 0 };
  return {
    kind: "memory",
    name: mnemonic,
    mnemonic,
    space,
    ...dataOperands(bits, opcode),
    ...address,
    ...(mnemonic.includes("load") && isCoherent(bits) && { coherent: true }),
    size: bits.size,
  };
}
