/** Reads LLVM's assembly syntax. */

export interface Syntax {
  /** Without an encoding suffix. */
  readonly mnemonic: string;
  readonly operands: readonly string[];
  readonly modifiers: readonly string[];
}

/** Splits one instruction's text. Commas and spaces inside brackets separate nothing. */
export function splitSyntax(text: string): Syntax {
  const plain = text.replace(/\/\*.*?\*\//g, "");
  const [head = "", ...tokens] = plain.match(/(?:[^\s,([]|\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])+,?/g) ?? [];
  const count = tokens.findLastIndex((token) => token.endsWith(",")) + 2;
  return {
    mnemonic: head.replace(/(_e32|_e64|_sdwa|_dpp)+$/, ""),
    operands: tokens.slice(0, count).map((token) => token.replace(/,$/, "")),
    modifiers: tokens.slice(count),
  };
}

export interface Register {
  readonly file: "s" | "v" | "a" | "ttmp";
  readonly index: number;
  readonly dwords: number;
  readonly half: "l" | "h" | undefined;
}

/** Reads `v3`, `s[4:7]` or `v1.h`. */
export function parseRegister(operand: string): Register | undefined {
  const match = /^([sva]|ttmp)(?:(\d+)|\[(\d+):(\d+)\])(?:\.([lh]))?$/.exec(operand);
  if (!match) return undefined;
  const [, file, single, first = single, last = single, half] = match;
  return {
    file: file as Register["file"],
    index: Number(first),
    dwords: Number(last) - Number(first) + 1,
    half: half as Register["half"],
  };
}
