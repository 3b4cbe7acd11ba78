// Usage: node record-bytecode.js SCRIPT OUTPUT [arguments]
// Runs the bundled command once, and saves the bytecode of every function that it used for src/start.ts.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";

const [filename, output] = process.argv.splice(2, 2);
const script = new Script(readFileSync(filename, "utf8"), { filename });
process.on("exit", () => {
  const partial = `${output}.${process.pid}`;
  writeFileSync(partial, script.createCachedData());
  renameSync(partial, output);
});
script.runInThisContext()(createRequire(filename), filename);
