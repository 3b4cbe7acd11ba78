import { expect, test } from "vitest";
import { PACKAGES } from "../src/packages.ts";

const dependenciesOf = (name: string) => PACKAGES.find((each) => each.name === name).dependencies;
const oursIn = (name: string) => Object.keys(dependenciesOf(name)).filter((each) => each.startsWith("@gpu/"));

test("the command pins all that it bundles, so that a release of any of it releases the command", () => {
  const bundled = oursIn("@gpu/cli").flatMap((name) => [name, ...oursIn(name)]);
  expect(bundled).toContain("@gpu/emulator");
  for (const name of bundled) expect(dependenciesOf("@gpu/cli")[name], name).toBe("workspace:*");
});
