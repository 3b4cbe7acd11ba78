// Usage: node --require ./record-bytecode.cjs dist/gpu.js [arguments]
// Saves the bytecode of every chunk for src/start.ts, with each function that this run or an earlier one has used.
const { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const vm = require("node:vm");

const dist = join(__dirname, "dist");
const bytecodeOf = (chunk) =>
  `${chunk}.${process.version}-${process.arch}-${statSync(process.execPath).size}.bytecode`;
const scripts = new Map();

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    scripts.set(options.filename, this);
  }
};

process.on("exit", () => {
  for (const name of readdirSync(dist).filter((file) => /^chunk-.*\.js$/.test(file))) {
    const filename = join(dist, name);
    if (!scripts.has(filename) && existsSync(bytecodeOf(filename))) continue;
    const script = scripts.get(filename) ?? new vm.Script(readFileSync(filename, "utf8"), { filename });
    const partial = `${filename}.${process.pid}`;
    writeFileSync(partial, script.createCachedData());
    renameSync(partial, bytecodeOf(filename));
  }
});
