/**
 * Outside a block's LDS, a GPU reads zeros and writes nothing. That is nearly always a mistake, but Tensile's kernels clear
 * registers and discard values that way, at this offset. It is so far beyond any LDS that a wrong index is unlikely to reach it.
 */
export const NOWHERE_IN_LDS = 0xf0_0000;

/** An instruction can add an offset of 16 bits. */
export const isNowhere = (offset: number): boolean => offset >>> 16 === NOWHERE_IN_LDS >>> 16;
