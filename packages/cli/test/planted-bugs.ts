/** The mistakes that GPU programmers make, each in a few lines, as `gpu run --check` meets them. */
import { expect, test } from "vitest";
import { folderWith, inFolder } from "./start.ts";

/** `one` is 1, which the compiler cannot know. The body is line 6. */
const programWith = (declarations, body) => `#include <gpu.h>
#include <stdio.h>
#include <stdlib.h>
${declarations}
int main(int one, char **argv) { int id = gpu_thread_in_block();
${body}
return 0; }`;

const SHARED = "GPU_SHARED int a[64], b[64];";
const BLOCK = "volatile int *volatile p = malloc(40);";

/** Each row has the finding's kind, what is wrong, the declarations, and the body. */
export const HEAP_BUGS = [
  ["heap-overflow", "one past the end", "", "volatile int *p = malloc(64); p[15 + one] = 1;"],
  ["heap-overflow", "one before the start", "", `${BLOCK} p[-one] = 1;`],
  ["heap-overflow", "far past the end", "", `${BLOCK} p[994 * one] = 1;`],
  ["use-after-free", "a stale pointer", "", `${BLOCK} free((void *)p); *p = 1;`],
  ["double-free", "two frees", "", `${BLOCK} free((void *)p); free((void *)p);`],
];

const OTHER_BUGS = [
  [
    "heap-overflow",
    "half of a vector",
    "typedef int quad __attribute__((vector_size(16)));",
    `${BLOCK} ((volatile quad *)p)[2] = (quad){};`,
  ],
  [
    "heap-overflow",
    "realloc's new end",
    "",
    "volatile char *p = realloc(calloc(5, one), 9); p[4] += 1; p[8 + one] = 1;",
  ],
  [
    "index-out-of-bounds",
    "a global array",
    "volatile int a[16], b[16];",
    "a[one] = 1; b[one] = a[15 + one];",
  ],
  ["index-out-of-bounds", "an array on the stack", "", "volatile int a[16]; a[15 + one] = 7;"],
  ["uninitialised-value", "the heap", "", `${BLOCK} if (p[one]) puts("set");`],
  ["uninitialised-value", "the stack", "", 'volatile int a[16]; a[0] = 1; if (a[one]) puts("set");'],
];

const BUGS_OF_A_BLOCK = [
  [
    "index-out-of-bounds",
    "an array in LDS",
    SHARED,
    "a[id + one] = id; gpu_barrier(); b[id] = a[1]; gpu_barrier(); return b[one];",
  ],
  ["uninitialised-value", "LDS", SHARED, 'if (id) a[id] = 1; gpu_barrier(); if (a[id * one]) puts("set");'],
  [
    "data-race",
    "a counter in LDS",
    SHARED,
    "a[id] = 0; gpu_barrier(); a[one] += id; gpu_barrier(); return a[one] < 0;",
  ],
  [
    "data-race",
    "a flag with no barrier",
    SHARED,
    "a[id] = 0; gpu_barrier(); if (!id) a[one] = one; return a[one] > 1;",
  ],
  [
    "data-race",
    "a reduction with no barrier",
    SHARED,
    "a[id] = id; if (id < 32) a[id] += a[id + 32 * one]; gpu_barrier(); return a[one] < 0;",
  ],
  [
    "divergent-barrier",
    "a barrier for half of the block",
    SHARED,
    "if (id < 32) { a[id] = one; gpu_barrier(); } b[id] = id; gpu_barrier(); return b[one] < 0;",
  ],
];

/** `command` runs the file bug.c, with the flags that it is given. */
export function testBugs(bugs, command, flags = "") {
  test.each(bugs)("%s: %s", async (kind, _, declarations, body) => {
    const folder = folderWith({ "bug.c": programWith(declarations, body) });
    const { status, stderr } = await inFolder(folder, command(flags));
    expect(stderr).toMatch(new RegExp(`^gpu: ${kind}: .*\\n(  .*\\n)*?    #\\d main .*bug\\.c:6:`, "m"));
    expect(status).toBe(66);
  });
}

export function testPlantedBugs(release) {
  const command = (flags) => `gpu run --llvm ${release} --build-libc --check ${flags} bug.c`;
  testBugs([...HEAP_BUGS, ...OTHER_BUGS], command);
  testBugs(BUGS_OF_A_BLOCK, command, "--threads 64");
}
