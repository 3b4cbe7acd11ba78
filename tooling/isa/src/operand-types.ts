/** The disassembler shows how wide an operand is. What it holds is spelled in the mnemonic. */

export interface Position {
  readonly mnemonic: string;
  /** `dst`, or which source it is. */
  readonly role: "dst" | number;
  readonly dwords: number;
}

/** Types as `dst src0 src1 src2`, for mnemonics that do not follow the pattern `name_dst_src`. */
const EXCEPTIONS: readonly (readonly [RegExp, string])[] = [
  [/^v_(ldexp|cmpx?_class)_f16$/, "f16 f16 b16"],
  [/^v_(ldexp|cmpx?_class)_f32$/, "f32 f32 b32"],
  [/^v_mad_[iu]32_[iu]16$/, "b32 b16 b16 b32"],
  [/^v_mad_(co_)?i64_i32$/, "i64 b32 b32 i64"],
  [/^v_sat_pk_u8_i16$/, "b32 b32"],
  [/^v_cvt_pk(accum)?_u8_f32$/, "b32 f32 b32 b32"],
  [/^v_ashr_pk_/, "b16 b32 b32 b32"],
  [/^v_cvt_pk_?(norm|rtz)?_b?.16_f32$/, "b32 f32 f32"],
  [/^v_cvt_pk_?norm_.16_f16$/, "b32 f16 f16"],
  [/^v_cvt_(off_)?f32_(ubyte\d|i4)$/, "f32 b32"],
  [/^v_cvt_pk_(fp8|bf8)_f32$/, "b16 f32 f32"],
  [/^v_cvt_sr_(fp8|bf8)_f32$/, "b32 f32 b32"],
  [/^v_dot[48]_[iu]32_/, "b32 pk_b16 pk_b16 b32"],
  [/^v_(cvt_pk_.16_.32|m?q?sad_.*|cvt_.*(fp8|bf8)|dot[48].*)$/, "b32 b32 b32 b32"],
  [/^v_(fma|mad)_mix/, "f32 f32 f32 f32"],
  [/^v_dot2(c|acc)?_f32_f16$/, "f32 pk_f16 pk_f16 f32"],
  [/^v_dot2(c|acc)?_f32_bf16$/, "f32 pk_bf16 pk_bf16 f32"],
  [/^v_dot2c?_.32_.16$/, "b32 pk_b16 pk_b16 b32"],
  [/^v_dot2_f16_f16$/, "f16 pk_f16 pk_f16 f16"],
  [/^v_dot2_bf16_bf16$/, "bf16 pk_bf16 pk_bf16 bf16"],
  [/^s_cvt_(pk_rtz_f16_f32)$/, "b32 f32 f32"],
  [/^s_cvt_hi_f32_f16$/, "f32 b32"],
];

function suffixOf({ mnemonic, role }: Position): string {
  const name = mnemonic.replace("v_dual_", "v_");
  const exception = EXCEPTIONS.find(([pattern]) => pattern.test(name))?.[1];
  if (exception) return exception.split(" ")[role === "dst" ? 0 : role + 1] ?? "b32";
  const suffixes = name.match(/(?<=_)(bf16|[fiub]\d+)(?=_|$)/g) ?? [];
  return (role === "dst" ? suffixes[0] : suffixes.at(-1)) ?? "b32";
}

export function aluOperandType(position: Position): string {
  const { mnemonic, dwords } = position;
  const suffix = suffixOf(position);
  if (suffix.startsWith("pk_")) return suffix;
  if (mnemonic.startsWith("v_pk_")) return dwords === 2 ? "pk_b32" : `pk_${suffix.replace(/^[iu]/, "b")}`;
  if (dwords > 1) return dwords === 2 && /^[fi]64$/.test(suffix) ? suffix : `b${32 * dwords}`;
  if (/^(f16|bf16|f32)$/.test(suffix)) return suffix;
  // Scalar integer instructions work on whole registers, whatever their names say.
  return /^[iub]16$/.test(suffix) && mnemonic.startsWith("v_") ? "b16" : "b32";
}
