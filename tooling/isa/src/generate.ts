import { writeFileSync } from "node:fs";
import { pages, tables } from "./index.ts";

for (const { path, generate } of process.argv[2] === "pages" ? pages : tables)
  writeFileSync(path, generate());
