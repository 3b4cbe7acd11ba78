import { expect, test } from "vitest";
import { describeApis } from "../src/api.ts";
import { CURRENT, readSnapshots } from "../src/snapshots.ts";

const ADVICE = "a public API has changed; if that is meant, see docs/internals/releasing.md";

test("every public API is as its snapshot has it", async () => {
  const apis = await describeApis();
  const snapshots = readSnapshots(CURRENT);
  expect([...apis.keys()].sort(), ADVICE).toEqual([...snapshots.keys()].sort());
  for (const [name, text] of apis) expect.soft(text, `${name}: ${ADVICE}`).toBe(snapshots.get(name));
});
