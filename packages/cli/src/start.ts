#!/usr/bin/env node
// Runs the bundled main.ts from the bytecode that the build recorded, which spares V8 parsing and compiling it.
// V8's own check misses Node's patches to it, so any other build of Node compiles the source as usual.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** Defined by bundle.js. */
declare const MAIN_SCRIPT: string;

const filename = join(__dirname, MAIN_SCRIPT);
const bytecode = `${filename}.${process.version}-${process.arch}.bytecode`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require, filename);
