/** Brings the decoder's output and LLVM's text into one notation, so that the two can be compared. */
import { decodeAsWritten } from "@gpu/emulator/internal";
import { parseRegister, splitSyntax } from "../src/syntax.ts";

const FILES = { sgpr: "s", vgpr: "v", agpr: "a", ttmp: "ttmp" };
const SELECTORS = {
  BYTE_0: [0, 8],
  BYTE_1: [8, 8],
  BYTE_2: [16, 8],
  BYTE_3: [24, 8],
  WORD_0: [0, 16],
  WORD_1: [16, 16],
};
const UNUSED = { UNUSED_PAD: "zero", UNUSED_SEXT: "sign", UNUSED_PRESERVE: "preserve" };

const isHalf = (operand) => /^(b|f|bf)16$/.test(operand?.type);
const flags = (named) => Object.keys(named).filter((name) => named[name]);

function ourLocation(operand) {
  if (!operand) return "off";
  if (operand.kind === "constant") return `#${isHalf(operand) ? operand.value & 0xffffn : operand.value}`;
  if (operand.kind !== "special") return `${FILES[operand.kind]}${operand.index}+${operand.dwords}`;
  return operand.dwords === 2 ? operand.name.replace(/_lo$/, "") : operand.name;
}

function floatBits(value, { type, dwords }) {
  if (dwords === 2 && type !== "pk_b32") return new BigUint64Array(Float64Array.of(value).buffer)[0];
  const bits = new Uint32Array(Float32Array.of(value).buffer)[0];
  if (type.endsWith("bf16")) return BigInt(bits >>> 16);
  if (!type.endsWith("f16")) return BigInt(bits);
  return BigInt(((bits >>> 16) & 0x8000) | (Math.round((bits & 0x7fffffff) / 2 ** 13) - (112 << 10)));
}

/** LLVM's text does not say what type a constant has, so that is taken from `ours`. */
function theirLocation(text, ours) {
  const register = parseRegister(text);
  if (register) return `${register.file}${register.index}+${register.dwords}`;
  if (!/^-?\d/.test(text) || !ours) return text.replace(/^src_/, "");
  let bits = text.includes(".") ? floatBits(Number(text), ours) : BigInt(text);
  if (text.startsWith("0x") && ours.type === "f64" && bits < 2n ** 32n) bits <<= 32n;
  if (text.startsWith("0x") && ours.type === "i64") bits = BigInt.asIntN(32, bits);
  return `#${BigInt.asUintN(isHalf(ours) ? 16 : 32 * ours.dwords, bits)}`;
}

function modifiersOf(tokens) {
  const value = (text) => (text === undefined ? true : /^\[[\d,]+\]$/.test(text) ? JSON.parse(text) : text);
  return Object.fromEntries(
    tokens.map((token) => token.split(/:(.*)/)).map(([name, text]) => [name, value(text)]),
  );
}

const ROW_CONTROLS = {
  quad_perm: (lane, picks) => lane - (lane % 4) + picks[lane % 4],
  dpp8: (lane, picks) => lane - (lane % 8) + picks[lane % 8],
  row_shl: (lane, by) => ((lane % 16) + Number(by) > 15 ? -1 : lane + Number(by)),
  row_shr: (lane, by) => ((lane % 16) - by < 0 ? -1 : lane - by),
  row_ror: (lane, by) => lane - (lane % 16) + ((lane + 16 - by) % 16),
  row_share: (lane, from) => lane - (lane % 16) + Number(from),
  row_newbcast: (lane, from) => lane - (lane % 16) + Number(from),
  row_xmask: (lane, mask) => lane ^ mask,
  row_mirror: (lane) => lane - (lane % 16) + 15 - (lane % 16),
  row_half_mirror: (lane) => lane - (lane % 8) + 7 - (lane % 8),
  row_bcast: (lane, from) => (from === "15" ? lane - (lane % 16) - 1 : lane < 32 ? -1 : 31),
  wave_shl: (lane) => (lane === 63 ? -1 : lane + 1),
  wave_shr: (lane) => lane - 1,
  wave_rol: (lane) => (lane + 1) % 64,
  wave_ror: (lane) => (lane + 63) % 64,
};

function theirDpp(modifiers, waveSize) {
  const control = Object.keys(ROW_CONTROLS).find((name) => name in modifiers);
  if (!control) return undefined;
  const lanes = Array.from({ length: waveSize }, (_, lane) => lane);
  const { row_mask = 15, bank_mask = 15 } = modifiers;
  const isWritten = (lane) =>
    (row_mask >> Math.floor(lane / 16)) & (bank_mask >> Math.floor((lane % 16) / 4)) & 1;
  return {
    lanes: lanes.map((lane) => ROW_CONTROLS[control](lane, modifiers[control])),
    writeMask: BigInt(`0b${lanes.map(isWritten).reverse().join("")}`),
    boundControl: control === "dpp8" || "bound_ctrl" in modifiers,
    fetchInactive: "fi" in modifiers,
  };
}

const describeDpp = (dpp) =>
  dpp ? [`${dpp.lanes} ${dpp.writeMask} ${dpp.boundControl} ${dpp.fetchInactive}`] : [];

/** The low half of a 16-bit operand is the default, and what becomes of the rest is only printed for SDWA. */
function describePart(part, operand, isSdwa) {
  if (!part || (part.shift === 0 && part.bits === 16 && isHalf(operand) && part.rest !== "sign")) return [];
  return [`part(${part.shift},${part.bits}${isSdwa ? `,${part.rest}` : ""})`];
}

/** Hardware applies `abs` and `neg` to any integer, but LLVM prints them for few. */
const printsSigns = (mnemonic, { type }) => !/^[bi]\d/.test(type) || /^v_(cndmask|dot\d_)/.test(mnemonic);

function ourAlu(instruction, isSdwa) {
  const { dst, src, clamp, scale, dpp, permute, truthTable } = instruction;
  const describe = (operand) =>
    [
      ourLocation(operand),
      ...describePart(operand.part, operand, isSdwa),
      ...flags(printsSigns(instruction.mnemonic, operand) ? { abs: operand.abs, neg: operand.neg } : {}),
      ...(operand.elements ?? []).map(({ index, neg }) => `${neg ? "-" : "+"}${index}`),
    ].join(" ");
  return [
    ...dst.map(describe),
    ...src.map(describe),
    ...flags({ clamp, [`×${scale}`]: scale, ...permute, [`table ${truthTable}`]: truthTable }),
    ...describeDpp(dpp),
  ];
}

/** The byte that a conversion of an 8-bit float names, unless it has SDWA for that. */
function byteOf(mnemonic, position, { byte_sel, op_sel = [], isGfx12 }) {
  if (/^v_cvt_sr_.[pf]8/.test(mnemonic) && position < 0)
    return SELECTORS[`BYTE_${byte_sel ?? bitsIn(op_sel.slice(2))}`];
  return (
    isGfx12 && /^v_cvt_f32_.[pf]8$/.test(mnemonic) && position === 0 && SELECTORS[`BYTE_${byte_sel ?? 0}`]
  );
}

function theirOperand(text, ours, position, syntax, modifiers) {
  const [, negation, absolute, signed, core] =
    /^(-(?!\d)|neg\()?(\||abs\()?(sext\()?(?:lit\()?(.*?)[|)]*$/.exec(text);
  const isSource = position >= 0;
  const bit = (name, otherwise = 0) => modifiers[name]?.at(position) ?? otherwise;
  const selector = SELECTORS[modifiers[isSource ? `src${position}_sel` : "dst_sel"]];
  const isHigh =
    core.endsWith(".h") ||
    (isHalf(ours) &&
      (isSource || !syntax.mnemonic.includes("mix") ? bit("op_sel") : syntax.mnemonic.includes("mixhi")));
  const [shift, bits] =
    (ours?.type !== "mask" && selector) ||
    byteOf(syntax.mnemonic, position, modifiers) ||
    (isHigh ? SELECTORS.WORD_1 : []);
  const rest = isSource ? (signed ? "sign" : "zero") : UNUSED[modifiers.dst_unused];
  const isPacked = isSource && ours?.type.startsWith("pk_");
  const element = (neg, index) => `${neg || negation ? "-" : "+"}${index}`;
  const isVop3p = /^v_(pk_|dot\d_.32)/.test(syntax.mnemonic);
  return [
    theirLocation(core, ours),
    ...describePart(bits && { shift, bits, rest }, ours, "src0_sel" in modifiers),
    ...flags({
      abs: absolute || (isSource && !isPacked && bit("neg_hi")),
      neg: !isPacked && (negation || (isSource && bit("neg_lo"))),
    }),
    ...(isPacked
      ? [element(bit("neg_lo"), isVop3p ? bit("op_sel") : 0), element(bit("neg_hi"), bit("op_sel_hi", 1))]
      : []),
  ].join(" ");
}

function theirAlu(syntax, ours, { generation, waveSize }) {
  const modifiers = { ...modifiersOf(syntax.modifiers), isGfx12: generation === "gfx12" };
  const operands = [...ours.dst, ...ours.src];
  const scale = modifiers.mul ?? (modifiers.div && 1 / modifiers.div);
  const [fetchInactive, boundControl] = /permlane.*swap/.test(syntax.mnemonic)
    ? [modifiers.fi, modifiers.bound_ctrl]
    : (/permlanex?16/.test(syntax.mnemonic) && modifiers.op_sel) || [];
  const table = Number(modifiers.bitop3);
  return [
    ...syntax.operands.map((text, index) =>
      theirOperand(text, operands[index], Math.max(index - ours.dst.length, -1), syntax, modifiers),
    ),
    ...flags({
      clamp: modifiers.clamp,
      [`×${scale}`]: scale,
      fetchInactive,
      boundControl,
      [`table ${table}`]: table,
    }),
    ...describeDpp(theirDpp(modifiers, waveSize)),
  ];
}

/** Of the immediates that LLVM prints symbolically, only the bits can be compared. */
function withPlainImmediates(syntax, { words }, ours) {
  const [first] = words;
  const isSopp = first >>> 23 === 0x17f;
  if (isSopp) return { ...syntax, operands: ours.src.map(() => `${first & 0xffff}`), modifiers: [] };
  const plain = (text) => {
    if (text.startsWith("sendmsg(")) return `${first & 0xff}`;
    if (text.startsWith("gpr_idx(")) return `${(first >> 8) & 0xff}`;
    return /^(hwreg\(|UC_)/.test(text) ? `${first & 0xffff}` : text;
  };
  return { ...syntax, operands: syntax.operands.map(plain) };
}

function ourMemory({ space, mnemonic, dst, data, base, address, index, scalarOffset, offset, secondOffset }) {
  const lanes = index && address ? { ...index, dwords: 2 } : (index ?? address);
  const operands = {
    scalar: [dst ?? data[0], base, scalarOffset],
    lds: [dst, address, ...data],
    buffer: [dst ?? data[0], lanes, base, scalarOffset],
  }[space] ?? [dst, address, ...data, base];
  return [
    ...operands.filter(Boolean).map(ourLocation),
    `offset ${offset} ${secondOffset}`,
    ...flags({
      idxen: index,
      offen: space === "buffer" && address,
      returns: dst && mnemonic.includes("atomic"),
    }),
  ];
}

function theirMemory({ mnemonic, operands, modifiers: tokens }, ours, { words }) {
  const modifiers = modifiersOf(tokens);
  const hasImmediate = ours.space === "scalar" && /^-?0x/.test(operands.at(-1));
  const number = (text = "0") => (text.startsWith("-") ? -Number(text.slice(1)) : Number(text));
  const plain = hasImmediate ? operands.at(-1) : modifiers.offset;
  const offset = mnemonic === "ds_swizzle_b32" ? words[0] & 0xffff : number(plain);
  const step = (mnemonic.endsWith("64") ? 8 : 4) * (/st64|stride64/.test(mnemonic) ? 64 : 1);
  const isPair = /^ds_[a-z]+(2|_2addr)(st64)?_/.test(mnemonic) && !mnemonic.includes("condxchg");
  const offsets = isPair
    ? [modifiers.offset0, modifiers.offset1].map((text) => step * number(text))
    : [offset];
  const returns =
    mnemonic.includes("atomic") && (modifiers.glc || modifiers.sc0 || /RETURN/.test(modifiers.th));
  return [
    ...operands
      .slice(0, hasImmediate ? -1 : undefined)
      .filter(
        (text, index) =>
          text !== "off" &&
          (text !== "null" || (ours.space === "scalar" && index < 2) || index < operands.length - 1),
      )
      .map((text) => theirLocation(text, ours.scalarOffset)),
    `offset ${offsets[0]} ${offsets[1]}`,
    ...flags({ idxen: modifiers.idxen, offen: modifiers.offen, returns }),
  ];
}

const TYPE_CODES = { fp8: 0, bf8: 1 };
const bitsIn = (list = []) => list.reduce((bits, bit, position) => bits | (bit << position), 0);

function ourMatrix({ dst, src, form, clamp, matrix }) {
  const { factors, cbsz, abid, blgp, neg, negHi, isHighHalf } = matrix;
  const [first, second] = form.typesInModifiers ? factors.map((type) => TYPE_CODES[type]) : [cbsz, blgp];
  const signs = /^[iu]/.test(factors[0]) ? factors.map((type) => type[0]).join("") : `${neg} ${negHi}`;
  return [
    ...[...dst, ...src].map(ourLocation),
    `${first} ${abid} ${second} ${signs}`,
    ...flags({ clamp, isHighHalf }),
  ];
}

/** LLVM prints some modifiers for instructions that ignore them. */
function theirMatrix({ mnemonic, operands, modifiers: tokens }, ours) {
  const isIgnored = (token) =>
    (mnemonic.includes("f64") && /^(cbsz|abid|blgp)/.test(token)) ||
    (/wmma.*[fb][pf]8$/.test(mnemonic) && token.startsWith("neg"));
  const {
    cbsz = 0,
    abid = 0,
    blgp = 0,
    neg,
    neg_lo = neg,
    neg_hi,
    op_sel,
    clamp,
  } = modifiersOf(tokens.filter((token) => !isIgnored(token)));
  const integerSigns = mnemonic.includes("_iu")
    ? [0, 1].map((side) => (neg_lo?.[side] ? "i" : "u")).join("")
    : "ii";
  const signs = mnemonic.includes("_i32_") ? integerSigns : `${bitsIn(neg_lo)} ${bitsIn(neg_hi)}`;
  return [
    ...operands.map((text, index) => theirLocation(text, [...ours.dst, ...ours.src][index])),
    `${cbsz} ${abid} ${blgp} ${signs}`,
    ...flags({ clamp, isHighHalf: op_sel?.[2] }),
  ];
}

function notations(ours, text, found, target) {
  const syntax = splitSyntax(text);
  const both = (mine, theirs) => [
    [ours.mnemonic, ...mine].join(", "),
    [syntax.mnemonic, ...theirs].join(", "),
  ];
  if (ours.kind === "memory") {
    // Cache control and prefetches have no effect, so their addresses are not decoded.
    const isHint = !ours.dst && ours.data.length === 0;
    return isHint ? both([], []) : both(ourMemory(ours), theirMemory(syntax, ours, found));
  }
  if (ours.kind !== "alu") return both([], []);
  if (ours.matrix) return both(ourMatrix(ours), theirMatrix(syntax, ours));
  const plain = ours.mnemonic.startsWith("s_") ? withPlainImmediates(syntax, found, ours) : syntax;
  return both(
    ourAlu(ours, text.includes("_sel:") && text.includes("src0_sel")),
    theirAlu(plain, ours, target),
  );
}

/** Undefined if the decoder and LLVM agree on mnemonic, length, operands and modifiers. */
export function disagreement(found, target) {
  const { words, text } = found;
  const ours = decodeAsWritten(target, (dword) => words[dword] ?? 0);
  const texts = text.split(" :: ");
  const pairs = (ours.halves ?? [ours]).map((half, index) =>
    notations(half, texts[index] ?? "", found, target),
  );
  const [mine, theirs] = [0, 1].map((side) => pairs.map((pair) => pair[side]).join(" :: "));
  if (mine === theirs && ours.size === 4 * words.length) return undefined;
  return { text, words: words.map((word) => word.toString(16)).join(" "), size: ours.size, mine, theirs };
}
