import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { buildImage, imageNames, imagePath } from "../src/index.ts";

const scratch = mkdtempSync(join(tmpdir(), "gpu-images-"));
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(imageNames)("the committed image %s is current", async (name) => {
  await buildImage(name, join(scratch, name));
  const isCurrent = readFileSync(join(scratch, name)).equals(readFileSync(imagePath(name)));
  expect(isCurrent, "rebuild it with npm run generate").toBe(true);
});
