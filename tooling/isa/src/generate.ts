import { writeFileSync } from "node:fs";
import { generatedFiles } from "./index.ts";

for (const { path, generate } of generatedFiles) writeFileSync(path, generate());
