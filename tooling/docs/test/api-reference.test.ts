import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { API_FOLDER, writeApiReference } from "../src/api-reference.ts";

const pagesIn = (folder) =>
  new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

test("every public item has a doc comment, and the API reference is up to date", {
  timeout: 5 * 60_000,
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-api-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(await writeApiReference(folder)).toEqual([]);
  const [fresh, committed] = [pagesIn(folder), pagesIn(API_FOLDER)];
  const stale = [...fresh.keys(), ...committed.keys()].filter(
    (name) => fresh.get(name) !== committed.get(name),
  );
  expect([...new Set(stale)], "run npm run generate:api").toEqual([]);
});
