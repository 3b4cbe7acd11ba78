/** Gives each operation one name, whatever a generation calls it. The rules of a list apply in turn. */

import { modernMfmaName } from "./matrix.ts";

type Rename = readonly [RegExp, string];

const ALU: readonly Rename[] = [
  [/^v_dual_/, "v_"],
  [/^v_cmpx_/, "v_cmp_"],
  [/^v_cmp_tru_/, "v_cmp_t_"],
  [/^v_accvgpr_.*/, "v_mov_b32"],
  [/^s_(and|or)n2_/, "s_$1_not1_"],
  [/^s_(and|or)n1_/, "s_$1_not0_"],
  [/^s_ff1_/, "s_ctz_"],
  [/^s_flbit_i32_b/, "s_clz_i32_u"],
  [/^s_flbit_i32/, "s_cls_i32"],
  [/^v_ffbh_u32/, "v_clz_i32_u32"],
  [/^v_ffbh_i32/, "v_cls_i32"],
  [/^v_ffbl_b32/, "v_ctz_i32_b32"],
  [/^v_cvt_rpi_/, "v_cvt_nearest_"],
  [/^v_cvt_flr_/, "v_cvt_floor_"],
  [/^v_cvt_pk(rtz|norm)_/, "v_cvt_pk_$1_"],
  // gfx9's 16-bit "legacy" forms differ only in clearing the high half, which their destination says.
  [/_legacy_(.16)$/, "_$1"],
  [/_legacy_f32$/, "_dx9_zero_f32"],
  [/^v_(add|sub|subrev)_([iu](16|32))$/, "v_$1_nc_$2"],
  [/^v_(?:(add)c|(sub)b(rev)?)_co_u32$/, "v_$1$2$3_co_ci_u32"],
  [/^s_(add|sub|addk)_co_([iu]32)$/, "s_$1_$2"],
  [/^s_add_co_ci_u32$/, "s_addc_u32"],
  [/^s_sub_co_ci_u32$/, "s_subb_u32"],
  [/^v_mad_co_/, "v_mad_"],
  [/^v_(fma|mad)_mix(lo|hi)_/, "v_$1_mix_"],
  [/^s_(c?mov)k_i32$/, "s_$1_b32"],
  [/^s_(add|mul|cmp)k_/, "s_$1_"],
  [/^s_setreg_imm32_/, "s_setreg_"],
  [/_fma(c|ak|mk)_/, "_fma_"],
  [/_ma(c|dak|dmk)_/, "_mad_"],
  [/^v_dot(\d)(c|acc)_/, "v_dot$1_"],
];

const MEMORY: readonly Rename[] = [
  // LDS
  [/_rtn_/, "_"],
  [/^ds_(read|write|wrxchg)2(st64)?_/, "ds_$1_2addr_"],
  [/_stride64_/, "_"],
  [/^ds_read_/, "ds_load_"],
  [/^ds_write_/, "ds_store_"],
  [/^ds_(wrxchg|storexchg)_/, "ds_swap_"],
  [/^ds_cmpst(ore)?_/, "ds_cmpswap_"],
  [
    /^ds_(?!load|store|swizzle|b?permute|append|consume|nop|gws|ordered|param|direct|bvh|.*_gs_reg)/,
    "ds_atomic_",
  ],
  [/_load_lds_/, "_load_"],
  [/_tr_b(8|16)$/, ""],
  // Sizes
  [/_d16(_hi)?/, ""],
  [/_dword_addtid$/, "_addtid_b32"],
  [/_dword$/, "_b32"],
  ...[2, 3, 4, 8, 16].map((count): Rename => [new RegExp(`_dwordx${count}$`), `_b${32 * count}`]),
  [/_ubyte$/, "_u8"],
  [/_sbyte$/, "_i8"],
  [/_byte$/, "_b8"],
  [/_load_(u?short|b16)$/, "_load_u16"],
  [/_sshort$/, "_i16"],
  [/_short$/, "_b16"],
  // Atomics, which had no type in their names before gfx11
  [/_atomic_(swap|cmpswap|and|or|xor)(_x2)?$/, "_atomic_$1_b32$2"],
  [/_atomic_(?:u(min|max)|(add|c?sub|inc|dec))(_x2)?$/, "_atomic_$1$2_u32$3"],
  [/_atomic_s(min|max)(_x2)?$/, "_atomic_$1_i32$2"],
  [/_atomic_f(min|max|cmpswap)(_x2)?$/, "_atomic_$1_f32$2"],
  [/32_x2$/, "64"],
  [/_sub_clamp_/, "_csub_"],
  [/_num_/, "_"],
];

export function canonicalName(mnemonic: string): string {
  const isMemory = /^(ds|flat|global|scratch|buffer)_|^s_(buffer_|scratch_)?(load|store|atomic)_/.test(
    mnemonic,
  );
  return (isMemory ? MEMORY : ALU).reduce(
    (text, [from, to]) => text.replace(from, to),
    modernMfmaName(mnemonic),
  );
}
