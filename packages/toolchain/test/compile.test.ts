import { expect, test } from "vitest";
import { compile } from "../src/compile.ts";

test.each([
  [[["a.c"]], /needs the GPU/],
  [[["a.c"], {}], /needs the GPU/],
  [["a.c", { arch: "gfx1030" }], /a list of strings/],
])("compile(...%j) says what it needs", async (args, message) => {
  await expect(compile(...args)).rejects.toMatchObject({
    code: "BAD_ARGUMENT",
    message: expect.stringMatching(message),
  });
});
