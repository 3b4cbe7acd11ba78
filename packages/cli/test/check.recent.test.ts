/** `--check` with LLVM 22, whose `malloc` cuts blocks from slabs. */
import { describe, expect, test } from "vitest";
import { HEAP_BUGS, testBugs, testPlantedBugs } from "./planted-bugs.ts";
import { folderWith, inFolder } from "./start.ts";

/** Without these symbols the allocator cannot be replaced, as when another build has inlined it. */
const HIDE_MALLOC = ["malloc", "calloc", "realloc", "aligned_alloc", "free"]
  .map((name) => `-N ${name}`)
  .join(" ");
const onSlabs = (flags) =>
  `gpu cc --llvm 22 --arch gfx1030 --build-libc -g bug.c -o bug && llvm-objcopy-22 ${HIDE_MALLOC} bug && gpu --check ${flags} ./bug`;

describe("a planted bug is caught", () => {
  testPlantedBugs(22);
  const fill = "static void fill(int *p, int count) { while (count--) p[count] = count; }";
  const body = "int a[16]; fill(a, 16 + one); return a[one] < 0;";
  testBugs(
    [["index-out-of-bounds", "a pointer to the stack", fill, body]],
    () => "gpu run --llvm 22 --check bug.c",
  );
});

describe("the slab allocator itself", () => {
  testBugs(HEAP_BUGS, onSlabs);

  test("gives no finding when many threads use it correctly", async () => {
    const source = `#include <gpu.h>
#include <stdlib.h>
int main(void) {
  for (int round = 0; round < 6; round++) {
    int size = 1 + (gpu_thread_id() * 7 + round * 131) % 400;
    volatile char *block = round % 2 ? malloc(size) : aligned_alloc(64, size);
    block[0] = block[size - 1] = 1;
    if (block[size - 1] != 1) return 1;
    free((void *)block);
  }
  return 0;
}`;
    const ended = await inFolder(folderWith({ "bug.c": source }), onSlabs("--blocks 3 --threads 96"));
    expect(ended).toMatchObject({ status: 0, stderr: "" });
  });
});
