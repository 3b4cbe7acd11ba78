import { expect, test } from "vitest";
import { bestMatch, matchTarget } from "../src/index.ts";

test.each([
  ["gfx90a", "gfx90a:sramecc+:xnack-", true],
  ["gfx90a:xnack-", "amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-", true],
  ["gfx90a:xnack+", "gfx90a", true],
  ["gfx90a:xnack+", "gfx90a:sramecc+:xnack-", false],
  ["gfx90a:sramecc-", "gfx90a:sramecc+:xnack-", false],
  ["gfx1100", "gfx1101", false],
  ["gfx11-generic", "gfx1151", true],
  ["gfx11-generic", "gfx1154", true],
  ["gfx11-generic", "gfx1170", false],
  ["gfx11-7-generic", "gfx1172", true],
  ["gfx12-5-generic", "gfx1251", true],
  ["gfx12-generic", "gfx1250", false],
  ["gfx13-generic", "gfx1310", true],
  ["gfx9-generic:xnack-", "gfx906:sramecc+:xnack-", true],
  ["gfx9-generic", "gfx90a", false],
  ["gfx10-3-generic", "gfx1010", false],
  ["sm_80", "sm_89", true],
  ["sm_89", "sm_80", false],
  ["sm_80", "sm_90", false],
  ["sm_90a", "sm_90", true],
  ["sm_100a", "sm_103", false],
  ["sm_100f", "sm_103", true],
  ["sm_100f", "sm_120", false],
  ["sm_90", "gfx90a", false],
])("code for %s on %s: %s", (image, device, runs) => {
  expect(matchTarget(image, device).runs).toBe(runs);
});

test("a refusal names the feature", () => {
  expect(matchTarget("gfx90a:xnack+", "gfx90a:xnack-").reason).toBe(
    "code for gfx90a:xnack+ does not run on gfx90a:xnack-: it needs xnack on",
  );
});

test.each([
  ["gfx906:sramecc+:xnack-", ["gfx906:xnack-", "gfx906", "gfx9-generic:sramecc+:xnack-", "gfx9-generic"]],
  ["sm_103", ["sm_103a", "sm_103", "sm_100f", "sm_100"]],
])("%s prefers, in order, %j", (device, targets) => {
  for (const [rank, target] of targets.entries()) {
    const candidates = targets.slice(rank).map((name) => ({ target: name }));
    expect(bestMatch(candidates.toReversed(), device)).toEqual({ target });
  }
  expect(bestMatch([{ target: "gfx803" }], device)).toBeUndefined();
});
