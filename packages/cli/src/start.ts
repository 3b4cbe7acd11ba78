// Runs the bundle's chunks from the bytecode that the build recorded, which spares V8 parsing and compiling them.
// V8's own check misses Node's patches to it. The bytecode is therefore named by Node's version and by the size of
// its executable, and a Node that differs in either compiles the source as usual.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** Defined by bundle.js, which makes a copy of this file for the command and for each worker. */
declare const ENTRY_CHUNK: string;

const build = `${process.version}-${process.arch}-${statSync(process.execPath, { throwIfNoEntry: false })?.size}`;
const chunks = new Map<string, { exports: object }>();
const clockOrigin = process.hrtime()[0];

/** The chunks call this for `performance.now`, since the global `performance` loads a dozen of Node's modules. */
function clockMs(): number {
  const now = process.hrtime();
  return (now[0] - clockOrigin) * 1e3 + now[1] / 1e6;
}

function requireChunk(name: string): object {
  const loaded = chunks.get(name);
  if (loaded) return loaded.exports;
  const chunk = { exports: {} };
  chunks.set(name, chunk);
  const filename = join(__dirname, name);
  const bytecode = `${filename}.${build}.bytecode`;
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const script = new Script(readFileSync(filename).toString(), { filename, cachedData });
  script.runInThisContext()(chunk.exports, requireAny, chunk, filename, clockMs);
  return chunk.exports;
}

function requireAny(name: string): unknown {
  if (name.startsWith("./")) return requireChunk(name);
  // Node's resolver stops following symbolic links if the last file that anyone examined was a pipe. In a linked
  // install, such as pnpm's, koffi then misses its native part. Examining a plain file first clears that state.
  if (!name.startsWith("node:")) statSync(__filename);
  return require(name);
}

// A worker may load another entry point as a module.
module.exports = requireChunk(ENTRY_CHUNK);
