import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

const cwd = join(import.meta.dirname, "..");
const outputOf = (example) =>
  execFileSync(process.execPath, ["--import", "tsx", `${example}/main.ts`], { cwd, encoding: "utf8" });

test("05-host-call prints the digests", () => {
  expect(outputOf("05-host-call")).toMatch(/^ba7816bf8f01cfea abc\n[\da-f]{16} GPU\n$/);
});

test("06-vector-sum prints the last sums", () => {
  expect(outputOf("06-vector-sum")).toBe("1495.5 1497 1498.5\n");
});
