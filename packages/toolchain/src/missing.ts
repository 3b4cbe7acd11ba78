/** Reads clang's and the linkers' errors for what a program asked of the libraries and did not get. */

import { stripVTControlCharacters } from "node:util";
import type { Clang } from "./clang.ts";
import type { Libc } from "./libc.ts";
import { shippedPath } from "./share.ts";
import { POSIX_FUNCTIONS, STANDARD_FUNCTIONS } from "./standard-library.ts";
import { functionsOf } from "./symbols.ts";

/** The first is lld's wording, and the second nvlink's. */
const UNDEFINED_SYMBOL = [/undefined (?:\w+ )?symbol: (.+)/g, /Undefined reference to '([^']+)'/g];
const UNDECLARED_FUNCTION =
  /error: (?:call to|use of) undeclared (?:(?:library )?function|identifier) '(\w+)'/g;
const MISSING_HEADER = /error: '([^']+)' file not found/g;
const OF_CUDA = /^(threadIdx|blockIdx|blockDim|gridDim|__syncthreads)$/;

function capturesOf(messages: string, patterns: readonly RegExp[]): string[] {
  const plain = stripVTControlCharacters(messages);
  return patterns.flatMap((pattern) => [...plain.matchAll(pattern)].map(([, name = ""]) => name));
}

/** Whether a link failed for want of the C++ library. */
export function needsLibcxx(messages: string): boolean {
  const isOfLibcxx = (symbol: string) => /\bstd::|^_Z\w*St|^__cxa_|__cxxabiv1/.test(symbol);
  return (
    capturesOf(messages, UNDEFINED_SYMBOL).some(isOfLibcxx) ||
    /unable to find library -lc\+\+$/m.test(messages)
  );
}

/** Gives a line of advice, if the errors name a part of another language, or a part of C or POSIX that is missing. */
export async function adviceFor(messages: string, clang: Clang, { lib }: Libc): Promise<string[]> {
  const header = capturesOf(messages, [MISSING_HEADER]).find((name) => /^(hip\/|cuda)/.test(name));
  if (header)
    return [
      `note: ${header} is for a host program. Give --language ${header.startsWith("hip") ? "hip" : "cuda"} to build one.`,
    ];
  const keyword = capturesOf(messages, [UNDECLARED_FUNCTION]).find((name) => OF_CUDA.test(name));
  if (keyword)
    return [
      `note: ${keyword} is CUDA's and HIP's, for a .cu or .hip file. In C and C++, <gpu.h> has gpu_thread_id(), gpu_barrier() and their like.`,
    ];
  const known = new Set(
    [STANDARD_FUNCTIONS, POSIX_FUNCTIONS].flatMap((table) => Object.entries(table).flat(2)),
  );
  const named = capturesOf(messages, [...UNDEFINED_SYMBOL, UNDECLARED_FUNCTION, MISSING_HEADER]);
  const suspects = [...new Set(named)].filter((name) => known.has(name));
  if (suspects.length === 0) return [];
  // A function is also undeclared when the program forgot its header.
  const defined = await functionsOf(clang, lib);
  const missing = suspects.filter((name) => !defined.has(name));
  if (missing.length === 0) return [];
  const page = shippedPath("libc", "gaps.md");
  return [
    `note: LLVM ${clang.release}'s libc for GPUs lacks ${missing.join(", ")}. ${page} lists what each release lacks.`,
  ];
}
