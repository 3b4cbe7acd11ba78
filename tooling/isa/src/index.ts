import { fileURLToPath } from "node:url";
import { ENCODINGS, type Generation } from "@gpu/emulator/internal";
import { opcodeTable } from "./opcode-tables.ts";
import { instructionReference } from "./reference.ts";

export interface GeneratedFile {
  readonly path: string;
  generate(): string;
}

const inRepository = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const generatedFiles: readonly GeneratedFile[] = (Object.keys(ENCODINGS) as Generation[]).flatMap(
  (generation) => [
    {
      path: inRepository(`packages/emulator/src/isa/generated/${generation}.ts`),
      generate: () => opcodeTable(generation),
    },
    {
      path: inRepository(`docs/generated/instructions-${generation}.md`),
      generate: () => instructionReference(generation),
    },
  ],
);
