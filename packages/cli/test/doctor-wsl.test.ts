import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkDriver } from "../src/commands/doctor/drivers.ts";
import { Machine } from "../src/commands/doctor/machine.ts";

test("under WSL, which hides the card's vendor, the runtime's own advice is passed on", async () => {
  const root = mkdtempSync(join(tmpdir(), "doctor-wsl-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "dev"));
  writeFileSync(join(root, "dev/dxg"), "");
  const listing = { backend: "hsa", vendor: "amd", devices: [], error: new Error("the advice") };
  expect(await checkDriver(listing, new Machine(root))).toMatchObject([
    { level: "note", text: "the advice" },
  ]);
});
