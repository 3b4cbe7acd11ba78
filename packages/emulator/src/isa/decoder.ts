/** Turns machine code into instructions. */
import { Bits, IllegalEncoding } from "./bits.ts";
import { canonicalize } from "./canonical.ts";
import { DUAL_X, encodingOf } from "./encodings.ts";
import type { AluInstruction, Decoder, DualInstruction, Instruction } from "./instruction.ts";
import { decodeMatrix } from "./matrix.ts";
import { decodeMemory, MEMORY_ENCODINGS } from "./memory.ts";
import { findOpcode, type Opcode } from "./opcodes.ts";
import { LITERAL, register } from "./operands.ts";
import { operationNamed } from "./operation.ts";
import { decodeScalar } from "./scalar.ts";
import type { Generation, Target, WaveSize } from "./targets.ts";
import { announcesTrailer, decodeVector } from "./vector.ts";

type Fetch = Parameters<Decoder>[0];

function opcodeIn(bits: Bits): Opcode {
  const number = bits.get("op") | (bits.get("opHigh") << bits.width("op"));
  const opcode = findOpcode(bits.target.generation, bits.encoding.name, number);
  if (!opcode) throw new IllegalEncoding();
  return opcode;
}

function decodeDual(yBits: Bits, fetch: Fetch): DualInstruction {
  if (yBits.target.waveSize !== 32) throw new IllegalEncoding();
  const xBits = new Bits(yBits.target, { ...yBits.encoding, fields: DUAL_X }, fetch);
  const x = decodeVector(xBits, opcodeIn(xBits));
  const y = decodeVector(yBits, opcodeIn(yBits));
  const yRegister = (yBits.get("vdst") << 1) | (~xBits.get("vdst") & 1);
  const halves: [AluInstruction, AluInstruction] = [
    x,
    { ...y, dst: y.dst.map((dst) => register("vgpr", yRegister, dst)) },
  ];
  const mnemonic = `${x.mnemonic} :: ${y.mnemonic}`;
  return { kind: "dual", operation: x.operation, form: {}, mnemonic, size: Math.max(x.size, y.size), halves };
}

/** Why this use of an opcode is out of scope, though others are not. */
function refusalOfBits(bits: Bits, { operation }: Opcode): string | undefined {
  // The global wave sync always has this bit set.
  if (bits.get("gds") && operation.kind !== "control") return "addressed to the global data share";
  if (bits.get("lds") && operation.memory?.action !== "load") return "a store straight from LDS";
  if (bits.get("tfe")) return "a partly resident texture access";
  return undefined;
}

function refusedSize(bits: Bits, { operands }: Opcode): number {
  const scalars = (["ssrc0", "ssrc1"] as const).filter((name) =>
    operands.some(({ field }) => field === name),
  );
  const sources = [...scalars, ...(["src0", "src1", "src2"] as const)].map((field) => bits.get(field));
  const hasTrailer = sources.includes(LITERAL) || announcesTrailer(bits);
  return bits.size + 4 * (bits.get("nsa") + Number(hasTrailer));
}

const isMemory = (name: string): name is keyof typeof MEMORY_ENCODINGS => name in MEMORY_ENCODINGS;

function decodeBits(bits: Bits, fetch: Fetch): Instruction {
  const encoding = bits.encoding.name;
  if (encoding === "VOPD") return decodeDual(bits, fetch);
  const opcode = opcodeIn(bits);
  const { mnemonic, operation, form } = opcode;
  const reason = operation.refusal ?? refusalOfBits(bits, opcode);
  if (reason) return { kind: "refused", operation, form, mnemonic, size: refusedSize(bits, opcode), reason };
  if (operation.matrix) return decodeMatrix(bits, opcode, operation.matrix);
  if (isMemory(encoding)) return decodeMemory(bits, opcode, encoding);
  return encoding.startsWith("SOP") ? decodeScalar(bits, opcode) : decodeVector(bits, opcode);
}

/** An instruction under LLVM's name for it, with the operands that LLVM prints, in that order. */
export function decodeAsWritten(target: Target, fetch: Fetch): Instruction {
  const first = fetch(0);
  const encoding = encodingOf(target.generation, first);
  try {
    if (encoding) return decodeBits(new Bits(target, encoding, fetch), fetch);
  } catch (error) {
    if (!(error instanceof IllegalEncoding)) throw error;
  }
  return {
    kind: "illegal",
    operation: operationNamed("v_illegal"),
    form: {},
    mnemonic: `0x${(first >>> 0).toString(16).padStart(8, "0")}`,
    size: 4,
  };
}

export function createDecoder(generation: Generation, waveSize: WaveSize, correctsErrors = false): Decoder {
  const target = { generation, waveSize, correctsErrors };
  return (fetch) => canonicalize(decodeAsWritten(target, fetch), target);
}
