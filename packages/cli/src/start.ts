#!/usr/bin/env node
// Runs the bundled main.ts from the bytecode that the build recorded, which spares V8 parsing and compiling it.
// V8's own check misses Node's patches to it. The bytecode is therefore named by Node's version and by the size of
// its executable, and a Node that differs in either compiles the source as usual.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** Defined by bundle.js. */
declare const MAIN_SCRIPT: string;

const filename = join(__dirname, MAIN_SCRIPT);
const build = `${process.version}-${process.arch}-${statSync(process.execPath, { throwIfNoEntry: false })?.size}`;
const bytecode = `${filename}.${build}.bytecode`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;

/**
 * Node's resolver stops following symbolic links if the last file that anyone examined was a pipe. In a linked
 * install, such as pnpm's, koffi then misses its native part. Examining a plain file first clears that state.
 */
function requireThroughLinks(name: string): unknown {
  if (!name.startsWith("node:")) statSync(filename);
  return require(name);
}

new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(
  requireThroughLinks,
  filename,
);
