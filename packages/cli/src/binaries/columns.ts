import type { Figure, KernelFigures, OccupancyLimit } from "@gpu/codeobject/report";
import type { Heading } from "./table.ts";

/** A figure as the commands show it, and as `--sort` and `--fail-on` name it. */
export interface Column {
  readonly name: string;
  readonly heading: Heading;
  readonly figure: Figure;
  /** 1 if more is worse, and -1 if less is. */
  readonly worse: 1 | -1;
  /** Shown as `?` when it is unknown. Other columns are left out where they do not apply. */
  readonly universal: boolean;
  text(kernel: KernelFigures): string;
}

export const UNKNOWN = "?";

const LIMIT_NAMES: Readonly<Record<OccupancyLimit, string>> = {
  registers: "regs",
  "scalar-registers": "sgprs",
  "shared-memory": "shared",
  barriers: "barriers",
  "block-size": "block",
};

type Count = Exclude<Figure, "occupancy" | "dynamicStack">;

function count(name: string, heading: string, figure: Count, universal: boolean): Column {
  const text = (kernel: KernelFigures) => String(kernel[figure] ?? (universal ? UNKNOWN : "-"));
  return { name, heading: { text: heading }, figure, worse: 1, universal, text };
}

function occupancyText({ occupancy }: KernelFigures): string {
  if (!occupancy) return UNKNOWN;
  const limits = occupancy.limitedBy.map((limit) => LIMIT_NAMES[limit]);
  return `${occupancy.waves}/${occupancy.maxWaves} ${limits.join(",")}`.trimEnd();
}

export const COLUMNS: readonly Column[] = [
  count("registers", "REGS", "registers", true),
  count("sgprs", "SGPRS", "scalarRegisters", false),
  count("spills", "SPILLS", "spills", true),
  count("sgpr-spills", "S-SPILLS", "scalarSpills", false),
  count("shared", "SHARED", "sharedBytes", true),
  count("local", "LOCAL", "localBytes", false),
  {
    ...count("stack", "STACK", "stackBytes", true),
    text: ({ stackBytes, dynamicStack }) =>
      stackBytes === null ? UNKNOWN : stackBytes + (dynamicStack ? "+" : ""),
  },
  count("wave", "WAVE", "waveSize", true),
  {
    name: "occupancy",
    heading: { text: "OCCUPANCY", alignLeft: true },
    figure: "occupancy",
    worse: -1,
    universal: true,
    text: occupancyText,
  },
];

/** The columns that say something about these kernels. */
export function columnsFor(kernels: readonly KernelFigures[]): Column[] {
  return COLUMNS.filter(({ universal, figure }) => universal || kernels.some((kernel) => kernel[figure]));
}

const SYNONYMS: Readonly<Record<string, string>> = { vgprs: "registers", lds: "shared", scratch: "stack" };

/** By its name, its heading, its JSON field, or AMD's word for it. */
export function findColumn(word: string): Column | undefined {
  const wanted = SYNONYMS[word.toLowerCase()] ?? word.toLowerCase();
  return COLUMNS.find(({ name, heading, figure }) =>
    [name, heading.text, figure].some((alias) => alias.toLowerCase() === wanted),
  );
}
