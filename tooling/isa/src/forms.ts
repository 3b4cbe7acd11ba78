/** Finds how an opcode's operands differ from the plain form of its operation. The emulator's `Form` explains each flag. */
import type { Form, Generation } from "@gpu/emulator/internal";

type Rule = RegExp | ((mnemonic: string, generation: Generation, operands: readonly string[]) => boolean);

const RULES: Readonly<Record<keyof Form, Rule>> = {
  accumulates: /_(fmac|mac|dot\dc|dot2acc)_/,
  updatesDestination: /^s_(add|mul)k_/,
  swaps: /^v_(permlane\d+_)?swap_/,
  sourceInSdst: /^s_(cmpk_|setreg_|waitcnt_(?!depctr))/,
  signedImmediate: /^s_(c?mov|add|mul|cmp)k_.*i32$/,
  repeatsInlineConstant: (mnemonic, generation) =>
    mnemonic === "v_pk_fmac_f16" && /^gfx1[12]/.test(generation),
  readsVcc: /^v_dual_cndmask_/,
  writesExec: /^v_cmpx_/,
  ignoresSigns: /^v_dot[48]_/,
  byteInOpSel: (mnemonic, generation) =>
    /^v_cvt_sr_.[pf]8_/.test(mnemonic) || (generation === "gfx12" && /^v_cvt_f32_.[pf]8$/.test(mnemonic)),
  signsInNeg: /^v_dot\d_i32_iu/,
  boundsInOpSel: /^v_permlane(x?16|32)/,
  mixed: /^v_(fma|mad)_mix/,
  truthTableInModifiers: /^v_bitop3_/,
  // gfx9 keeps the high half only in the instructions that it redefined to have `op_sel`.
  clearsHighHalf: (mnemonic, generation, operands) =>
    generation.startsWith("gfx9") &&
    operands.some((operand) => /^vdst:(b|f|bf)16$/.test(operand)) &&
    !/^v_((mad|mac|fma|div_fixup|m..3)(?!_legacy)|(add|sub)_i16|bitop3|ashr_pk|cvt_pk_.[pf]8)/.test(mnemonic),
  typesInModifiers: /_f8f6f4$/,
  signsInBlgp: (mnemonic, generation) => mnemonic.startsWith("v_mfma_f64") && generation !== "gfx90a",
  lowHalf: /_d16(?!_hi)|_mixlo_/,
  highHalf: /_d16_hi|_mixhi_/,
  pairedData: /_f?cmpswap/,
  expectedFirst: /^ds_cmpst_/,
  stride64: /^ds_.*st(ride)?64_/,
  intoLds: /_load_lds_/,
  transposesBytes: /_tr_b8$/,
  transposesHalves: /_tr_b16$/,
  descriptor: /^s_buffer_/,
};

export function formOf(mnemonic: string, generation: Generation, operands: readonly string[]): string[] {
  return Object.entries(RULES)
    .filter(([, rule]) =>
      rule instanceof RegExp ? rule.test(mnemonic) : rule(mnemonic, generation, operands),
    )
    .map(([flag]) => flag);
}
