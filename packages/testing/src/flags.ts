import { parseArgs } from "node:util";
import type { Dim3 } from "@gpu/loader";

/** What a test's loader flags ask for. */
export interface LaunchFlags {
  readonly blocks: Dim3;
  readonly threads: Dim3;
  readonly stackSize: number | undefined;
  readonly heapSize: number | undefined;
  readonly kernels: readonly string[] | undefined;
}

const text = { type: "string" } as const;
const OPTIONS = {
  threads: text,
  "threads-x": text,
  "threads-y": text,
  "threads-z": text,
  blocks: text,
  "blocks-x": text,
  "blocks-y": text,
  "blocks-z": text,
  "stack-size": text,
  "heap-size": text,
  kernel: { type: "string", multiple: true },
} as const;

function count(flag: string, value = "1"): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new Error(`--${flag} needs a positive whole number, not ${JSON.stringify(value)}`);
}

function size(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const [, digits, unit = ""] = /^(\d+)(?:([KMG])(?:i?B)?)?$/i.exec(value) ?? [];
  if (digits) return Number(digits) * 1024 ** ["", "K", "M", "G"].indexOf(unit.toUpperCase());
  throw new Error(`--${flag} needs a size such as 65536 or 64K, not ${JSON.stringify(value)}`);
}

export function parseFlags(flags: readonly string[]): LaunchFlags {
  // LLVM's loaders take long flags with one dash too.
  const args = flags.map((flag) => flag.replace(/^-(?=[a-z]{2})/, "--"));
  const unknown = args.findIndex(
    (arg) => arg.startsWith("--") && !Object.hasOwn(OPTIONS, arg.slice(2).replace(/=.*/s, "")),
  );
  if (unknown >= 0) {
    const known = Object.keys(OPTIONS).map((name) => `--${name}`);
    throw new Error(`${flags[unknown]} is not a flag of a test. They are ${known.join(", ")}`);
  }
  const { values, tokens } = parseArgs({ args, options: OPTIONS, tokens: true });
  const last = (...names: string[]) =>
    tokens
      .flatMap((token) => (token.kind === "option" && names.includes(token.name) ? token.value : []))
      .at(-1);
  const extent = (flag: "threads" | "blocks"): Dim3 => [
    count(flag, last(flag, `${flag}-x`)),
    count(`${flag}-y`, values[`${flag}-y`]),
    count(`${flag}-z`, values[`${flag}-z`]),
  ];
  return {
    blocks: extent("blocks"),
    threads: extent("threads"),
    stackSize: size("stack-size", values["stack-size"]),
    heapSize: size("heap-size", values["heap-size"]),
    kernels: values.kernel,
  };
}
