// Writes a hash of the built JavaScript into it, so that one build never uses the translations that another has saved.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const dist = join(import.meta.dirname, "dist");
const STAMP = "build-id.js";

const hash = createHash("sha256");
for (const file of readdirSync(dist, { recursive: true }).sort()) {
  if (file.endsWith(".js") && file !== STAMP) hash.update(readFileSync(join(dist, file)));
}
writeFileSync(join(dist, STAMP), `export const BUILD_ID = "${hash.digest("hex").slice(0, 24)}";\n`);
