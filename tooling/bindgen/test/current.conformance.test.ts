import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generators, repository } from "../src/index.ts";

test.each(Object.entries(generators))("the committed %s bindings are current", (_name, generate) => {
  for (const [path, text] of Object.entries(generate())) {
    expect(readFileSync(new URL(path, repository), "utf8"), path).toBe(text);
  }
});
