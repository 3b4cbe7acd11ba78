import { expect, test } from "vitest";
import { COMMANDS } from "../src/commands.ts";
import { gpu } from "./binaries.ts";

test.each([...COMMANDS.keys()])("gpu %s --help has an example, whose flags it explains", (name) => {
  const { stdout, stderr, status } = gpu([name, "--help"]);
  expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  expect(gpu(["help", name]).stdout).toBe(stdout);

  const [explanation, example] = stdout.split("\nExample:\n");
  expect(example).toMatch(name === "help" ? /^ {2}gpu / : new RegExp(`^ {2}gpu ${name}\\b`));
  const known = explanation + (explanation.includes("gpu load") ? gpu(["help", "load"]).stdout : "");
  for (const flag of example.match(/--[a-z-]+/g) ?? []) expect(known).toContain(flag);
});
