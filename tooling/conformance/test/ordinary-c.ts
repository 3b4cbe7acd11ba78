import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildLibc, compile } from "@gpu/toolchain";
import { functionsOf, POSIX_FUNCTIONS, STANDARD_FUNCTIONS } from "@gpu/toolchain/build";
import { beforeAll, expect, test } from "vitest";
import { GAPS_PAGE, gapsSection } from "../src/gaps.ts";
import { build, expectLikeHost, onEmulator, scratch } from "./programs.ts";

/** What the libc of every release must do. `clangOf` finds that release's clang. */
export function testOrdinaryC(clangOf) {
  const options = { arch: "gfx1030" };
  let libc;

  beforeAll(async () => {
    options.clang = clangOf();
    libc = await buildLibc(options.clang, "amdgcn-amd-amdhsa", { updateLibc: true });
  });

  function compileText(text, ...flags) {
    const cwd = scratch();
    writeFileSync(join(cwd, "program.c"), text);
    return compile(["program.c", ...flags], { ...options, cwd });
  }

  test.each([
    ["formats.c", "-O2"],
    ["formats.c", "-O0"],
    ["library.c", "-O2"],
    ["math.c", "-O2"],
    ["containers.cpp", "-O1"],
    ["new-and-delete.cpp", "-O0"],
  ])("%s at %s prints what it prints on the host", (name, level) => expectLikeHost(name, options, [level]));

  test("what a GPU cannot do fails as C allows, or ends the run with the reason", async () => {
    const image = await build("cannot.c", options);
    for (const [choice, reason] of [
      ["jump", "a GPU cannot unwind its stack"],
      ["signal", "a GPU has no signals"],
    ])
      expect(onEmulator(image, choice)).toEqual({
        status: 134,
        stdout: "1 1\n",
        stderr: expect.stringContaining(reason),
      });
  });

  test.each([
    ["gfx1030", "-O2"],
    ["gfx942", "-O0"],
  ])("a local static is made once, and before any thread uses it, on %s at %s", async (arch, level) => {
    const image = await build("local-static.cpp", { ...options, arch }, [level]);
    for (const seed of [1, 2, 3])
      expect(onEmulator("--threads=128", "--blocks=3", `--seed=${seed}`, image)).toEqual({
        status: 0,
        stdout: "made\nmade\n",
        stderr: "",
      });
  });

  test("the page of gaps is up to date", async () => {
    expect(readFileSync(GAPS_PAGE, "utf8")).toContain(await gapsSection(options.clang));
  });

  test("each function that the page does not list is declared in its header, in C89 too", async () => {
    const defined = await functionsOf(options.clang, libc.lib);
    const headers = [STANDARD_FUNCTIONS, POSIX_FUNCTIONS].flatMap((table) => Object.entries(table));
    for (const [header, names] of headers) {
      const uses = names.filter((name) => defined.has(name)).map((name) => `(void)&${name};`);
      if (uses.length === 0) continue;
      const text = `#include <${header}>\nvoid use(void) { ${uses.join("\n")} }\n`;
      expect(await compileText(text, "-std=c89", "-fsyntax-only")).toBe("");
    }
  });

  test.each([
    ["read", "#include <unistd.h>\nint main(void) { char c; return read(0, &c, 1); }"],
    ["fegetround", "#include <fenv.h>\nint main(void) { return fegetround(); }"],
    ["pthread.h", "#include <pthread.h>"],
  ])("an error about %s points to the page of gaps", async (name, text) => {
    await expect(compileText(text)).rejects.toThrow(`lacks ${name}. ${GAPS_PAGE} lists`);
  });

  test("a forgotten header is not blamed on the libc", async () => {
    await expect(compileText('int main(void) { puts(""); }')).rejects.toMatchObject({
      message: expect.not.stringContaining("lacks"),
    });
  });
}
