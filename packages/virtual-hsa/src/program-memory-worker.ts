/** The emulator's workers load this to reach the program's memory. */

import { ProgramMemory, type ProgramMemoryData } from "./server/memory/program-memory.ts";

export const openForeignMemory = (data: ProgramMemoryData) => new ProgramMemory(data);
