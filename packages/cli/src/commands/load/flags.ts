import { UsageError } from "../../report.ts";
import { parseBoolean, parseBytes, parseCount, parseSeconds } from "./values.ts";

const DEFAULT_SLOTS = 4;

export interface LoadFlags {
  threads: [number, number, number];
  blocks: [number, number, number];
  kernels: { name: string; args: string[] }[];
  env: string[];
  slots: number;
  device?: string;
  timeoutSeconds?: number;
  stackSize?: number;
  heapSize?: number;
  workers?: number;
  seed?: number;
  sandbox?: string;
  trace?: string;
  stats?: boolean;
  leakCheck?: boolean;
  printResourceUsage?: boolean;
  noParallelism?: boolean;
  help?: boolean;
  version?: boolean;
}

type Setter = (flags: LoadFlags, value: string, flag: string) => unknown;

const field =
  <Key extends keyof LoadFlags>(key: Key, parse: (flag: string, value: string) => LoadFlags[Key]): Setter =>
  (flags, value, flag) => {
    flags[key] = parse(flag, value);
  };
const axis =
  (extent: "threads" | "blocks", index: number): Setter =>
  (flags, value, flag) => {
    flags[extent][index] = parseCount(flag, value);
  };
const text = (_flag: string, value: string) => value;

const WITH_VALUE = new Map<string, Setter>(
  Object.entries<Setter>({
    threads: axis("threads", 0),
    "threads-x": axis("threads", 0),
    "threads-y": axis("threads", 1),
    "threads-z": axis("threads", 2),
    blocks: axis("blocks", 0),
    "blocks-x": axis("blocks", 0),
    "blocks-y": axis("blocks", 1),
    "blocks-z": axis("blocks", 2),
    device: field("device", text),
    timeout: field("timeoutSeconds", parseSeconds),
    "stack-size": field("stackSize", parseBytes),
    "heap-size": field("heapSize", parseBytes),
    slots: field("slots", (flag, value) => parseCount(flag, value, 0)),
    workers: field("workers", parseCount),
    seed: field("seed", (flag, value) => parseCount(flag, value, 0)),
    sandbox: field("sandbox", text),
    trace: field("trace", text),
    env: (flags, entry) => flags.env.push(entry),
    kernel: (flags, name) => flags.kernels.push({ name, args: [] }),
    arg(flags, value) {
      const kernel = flags.kernels.at(-1);
      if (!kernel) throw new UsageError("--arg belongs to the --kernel before it, and there is none");
      kernel.args.push(value);
    },
  }),
);

const SWITCHES = new Map<string, Setter>(
  Object.entries<Setter>({
    "print-resource-usage": field("printResourceUsage", parseBoolean),
    "no-parallelism": field("noParallelism", parseBoolean),
    stats: field("stats", parseBoolean),
    "leak-check": field("leakCheck", parseBoolean),
    help: field("help", parseBoolean),
    h: field("help", parseBoolean),
    version: field("version", parseBoolean),
  }),
);

/**
 * Reads flags as LLVM's tools do: with one dash or two, and a value after a space or an equals sign.
 * They end at the image, so `rest` is that and the program's own arguments.
 */
export function parseLoadFlags(args: readonly string[]): { flags: LoadFlags; rest: string[] } {
  const flags: LoadFlags = {
    threads: [1, 1, 1],
    blocks: [1, 1, 1],
    kernels: [],
    env: [],
    slots: DEFAULT_SLOTS,
  };
  const rest = [...args];
  while (/^-./s.test(rest[0] ?? "")) {
    const word = rest.shift() as string;
    if (word === "--") break;
    const [, name = "", attached] = /^--?([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    const set = WITH_VALUE.get(name) ?? SWITCHES.get(name);
    if (!set) throw new UsageError(`unknown flag ${JSON.stringify(word)}; see gpu load --help`);
    const value = attached ?? (SWITCHES.has(name) ? "true" : rest.shift());
    if (value === undefined) throw new UsageError(`--${name} needs a value`);
    set(flags, value, `--${name}`);
  }
  return { flags, rest };
}
