import { fileURLToPath } from "node:url";
import { ENCODINGS, type Generation } from "@gpu/emulator/internal";
import { opcodeTable } from "./opcode-tables.ts";
import { operationTable } from "./operations.ts";
import { instructionReference } from "./reference.ts";

export interface GeneratedFile {
  readonly path: string;
  generate(): string;
}

const inRepository = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const GENERATIONS = Object.keys(ENCODINGS) as Generation[];

/** The emulator's own tables. */
export const tables: readonly GeneratedFile[] = [
  { path: inRepository("packages/emulator/src/isa/generated/operations.ts"), generate: operationTable },
  ...GENERATIONS.map((generation) => ({
    path: inRepository(`packages/emulator/src/isa/generated/${generation}.ts`),
    generate: () => opcodeTable(generation),
  })),
];

/** The pages of the docs, which come from an emulator that was built with those tables. */
export const pages: readonly GeneratedFile[] = GENERATIONS.map((generation) => ({
  path: inRepository(`docs/generated/instructions-${generation}.md`),
  generate: () => instructionReference(generation),
}));
