/** Why the operations that have no meaning are out of scope. Each reason completes "<mnemonic> is …". */

const OUT_OF_SCOPE: readonly (readonly [RegExp, string])[] = [
  [/^image_bvh|^ds_bvh_/, "a ray-tracing instruction"],
  [/^image_|^t?buffer_\w*format/, "an image instruction"],
  [/^v_(smfmac|swmmac)_/, "a sparse matrix instruction"],
  [/^v_mfma_ld_scale_/, "a scaled matrix instruction"],
  [/_load_(\w+_)?tr_/, "a transposing load"],
  [/^v_cvt_(scalef32|sr_b?f16)_/, "a scaled or stochastic conversion of gfx950"],
  [
    /^(exp|export)$|^v_(interp|cube|mullit|screen)|^l?ds_(param|direct)|_gs_reg_|_ps_done$/,
    "a graphics instruction",
  ],
  [/_store_lds_/, "a store straight from LDS"],
  [/^ds_ordered_/, "a global data share instruction"],
  [/^s_scratch_/, "a scalar access to the stack"],
  [/^s_(rfe_|endpgm_saved|sendmsghalt|setkill)/, "a trap handler's instruction"],
  [/^s_(barrier_(init|join|leave)|get_barrier_state)$/, "an instruction for named barriers"],
  [/^s_alloc_vgpr$|_(load|store)_block$/, "an instruction for dynamic registers"],
  [/^s_(cbranch_(._fork|join)|subvector_loop_)/, "a form of control flow that compilers do not emit"],
  [
    /_condxchg32_|_src2_|_ordered_add_|^v_(cvt_pkaccum_u8_f32|mqsad_u32_u8|swaprel_b32)$/,
    "an instruction that C and C++ do not compile to",
  ],
];

export const refusalOf = (name: string): string | undefined =>
  OUT_OF_SCOPE.find(([pattern]) => pattern.test(name))?.[1];
