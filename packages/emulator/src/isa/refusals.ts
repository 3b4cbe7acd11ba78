import { memo } from "../memo.ts";
import type { Bits } from "./bits.ts";

const OUT_OF_SCOPE: readonly (readonly [RegExp, string])[] = [
  [/^image_|^t?buffer_\w*format/, "an image instruction"],
  [/^v_(mfma|smfmac|wmma|swmmac)_|^global_load_tr_/, "a matrix instruction"],
  [
    /^(exp|export)$|^v_(interp|cube|mullit|screen)|^l?ds_(param|direct|bvh)|_gs_reg_|_ps_done$/,
    "a graphics instruction",
  ],
  [/_[fb][pf]8(_|$)/, "an 8-bit float instruction"],
  [/_(load|store)_lds_/, "a transfer between memory and LDS"],
  [/^ds_(gws|ordered)_/, "a global data share instruction"],
];

/** Why a mnemonic is out of scope, as the end of "<mnemonic> is …". */
export const refusalOf = memo(
  (mnemonic: string) => OUT_OF_SCOPE.find(([pattern]) => pattern.test(mnemonic))?.[1],
);

/** Why this use of an opcode is out of scope, though others are not. */
export function refusalOfForm(bits: Bits): string | undefined {
  if (bits.get("gds")) return "addressed to the global data share";
  if (bits.get("lds")) return "a transfer between memory and LDS";
  if (bits.get("tfe")) return "a partly resident texture access";
  return undefined;
}
