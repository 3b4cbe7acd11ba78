import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeApis, SNAPSHOTS } from "../src/api.ts";

const ADVICE = "a public API has changed; if that is meant, see docs/releasing.md";

test("every public API is as its snapshot has it", async () => {
  const apis = await describeApis();
  expect([...apis.keys()].sort(), ADVICE).toEqual(readdirSync(SNAPSHOTS).sort());
  for (const [name, text] of apis)
    expect.soft(text, `${name}: ${ADVICE}`).toBe(readFileSync(join(SNAPSHOTS, name), "utf8"));
});
