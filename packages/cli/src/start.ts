#!/usr/bin/env node
// Runs the bundled main.ts from the bytecode that the build recorded, which spares V8 parsing and compiling it.
// Another release of Node rejects that bytecode, and compiles the source as usual.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** Defined by bundle.js. */
declare const MAIN_SCRIPT: string;

const filename = join(__dirname, MAIN_SCRIPT);
const bytecode = `${filename}.bytecode`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require, filename);
