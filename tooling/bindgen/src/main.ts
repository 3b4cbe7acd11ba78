import { mkdirSync, writeFileSync } from "node:fs";
import { generators, repository } from "./index.ts";

for (const generate of Object.values(generators)) {
  for (const [path, text] of Object.entries(generate())) {
    const file = new URL(path, repository);
    mkdirSync(new URL(".", file), { recursive: true });
    writeFileSync(file, text);
  }
}
