/** The dword that makes a vector instruction read its first source from another lane. */
import { type Bits, IllegalEncoding } from "./bits.ts";
import { Dpp8, Dpp16 } from "./encodings.ts";
import type { Dpp } from "./instruction.ts";

/** Values of `src0` that announce it. */
export const DPP8 = 0xe9;
export const DPP8_FETCH_INACTIVE = 0xea;
export const DPP16 = 0xfa;

const OUT_OF_RANGE = -1;

function sourceLane(control: number, lane: number): number {
  const row = lane & ~15;
  const column = lane & 15;
  const amount = control & 15;
  if (control < 0x100) return (lane & ~3) | ((control >> (2 * (lane & 3))) & 3);
  switch (control & ~15) {
    case 0x100: // row_shl
      return column + amount < 16 ? lane + amount : OUT_OF_RANGE;
    case 0x110: // row_shr
      return column >= amount ? lane - amount : OUT_OF_RANGE;
    case 0x120: // row_ror
      return row | ((column - amount) & 15);
    case 0x150: // row_share, or row_newbcast
      return row | amount;
    case 0x160: // row_xmask
      return lane ^ amount;
  }
  switch (control) {
    case 0x130: // wave_shl
      return lane < 63 ? lane + 1 : OUT_OF_RANGE;
    case 0x134: // wave_rol
      return (lane + 1) & 63;
    case 0x138: // wave_shr
      return lane - 1;
    case 0x13c: // wave_ror
      return (lane - 1) & 63;
    case 0x140: // row_mirror
      return lane ^ 15;
    case 0x141: // row_half_mirror
      return lane ^ 7;
    case 0x142: // row_bcast:15
      return row - 1;
    case 0x143: // row_bcast:31
      return lane >= 32 ? 31 : OUT_OF_RANGE;
  }
  throw new IllegalEncoding();
}

const crossesRows = (control: number): boolean =>
  control >> 4 === 0x13 || control === 0x142 || control === 0x143;

export function decodeDpp(bits: Bits): Dpp {
  const all = Array.from({ length: bits.target.waveSize }, (_, lane) => lane);
  const maskOf = (lanes: number[]): bigint => lanes.reduce((mask, lane) => mask | (1n << BigInt(lane)), 0n);
  if (bits.get("src0") !== DPP16) {
    const selectors = bits.inTrailer(Dpp8.selectors);
    return {
      lanes: all.map((lane) => (lane & ~7) | ((selectors >>> (3 * (lane & 7))) & 7)),
      writeMask: maskOf(all),
      boundControl: true,
      fetchInactive: bits.get("src0") === DPP8_FETCH_INACTIVE,
    };
  }
  const control = bits.inTrailer(Dpp16.control);
  if (crossesRows(control) && !bits.traits.dppCrossesRows) throw new IllegalEncoding();
  const rows = bits.inTrailer(Dpp16.rowMask);
  const banks = bits.inTrailer(Dpp16.bankMask);
  return {
    lanes: all.map((lane) => sourceLane(control, lane)),
    writeMask: maskOf(all.filter((lane) => (rows >> (lane >> 4)) & (banks >> ((lane >> 2) & 3)) & 1)),
    boundControl: bits.inTrailer(Dpp16.boundControl) === 1,
    fetchInactive: bits.inTrailer(Dpp16.fetchInactive) === 1 && !bits.traits.dppCrossesRows,
  };
}
