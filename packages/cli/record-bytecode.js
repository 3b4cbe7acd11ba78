// Usage: node record-bytecode.js SCRIPT [arguments]
// Runs the bundled command once, and saves the bytecode of every function that it used for src/start.ts.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";

const [filename] = process.argv.splice(2, 1);
const script = new Script(readFileSync(filename, "utf8"), { filename });
process.on("exit", () => {
  const partial = `${filename}.${process.pid}`;
  writeFileSync(partial, script.createCachedData());
  renameSync(partial, `${filename}.bytecode`);
});
script.runInThisContext()(createRequire(filename), filename);
