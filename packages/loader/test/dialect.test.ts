import { readFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { detectDialect, run } from "../src/index.ts";

/** Renames all that tells the release, as hiding libc's symbols and stripping the image would remove it. */
function withoutHints(name) {
  const text = readFileSync(imagePath(name), "latin1");
  return Buffer.from(
    text.replace(/__llvm_libc_\d+_|3rpc6clientE|clang version/g, (hint) => "x".repeat(hint.length)),
    "latin1",
  );
}

test.each([
  [18, "A", true, true, true],
  [19, "B", true, true, true],
  [21, "B", false, true, true],
  [22, "B", false, false, true],
  [23, "C", false, false, false],
])(
  "the dialect of LLVM %i is detected",
  (release, layout, indirect, endTakesStatus, beginRunsConstructors) => {
    expect(detectDialect(readImage(readFileSync(imagePath(`tour-${release}`))))).toMatchObject({
      release: expect.stringContaining(`${release}`),
      client: { indirect, protocol: { layout } },
      endTakesStatus,
      beginRunsConstructors,
    });
  },
);

test.each([
  ["tour-18", "18", "A"],
  ["tour-19", "18 or 19", "B"],
])("%s without its hints is taken for LLVM %s, by the room that its client has", (name, release, layout) => {
  expect(detectDialect(readImage(withoutHints(name)))).toMatchObject({
    release,
    client: { protocol: { layout } },
  });
});

test("a failure says so if the release was a guess", async () => {
  const failureOf = (image) =>
    run(image, { device: "emulator", args: ["twice"] }).catch(({ message }) => message);
  expect(await failureOf(withoutHints("frees"))).toContain("taken to be from LLVM 19");
  expect(await failureOf(imagePath("frees"))).not.toContain("LLVM 19");
});
