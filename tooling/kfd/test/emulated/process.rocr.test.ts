/** What the runtime and the driver keep for a whole process. */
import { compileOnClient, imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { currentRelease } from "../../dist/index.js";
import { machine, scenario } from "../children.ts";
import { outputPath } from "../images.ts";

const release = currentRelease();

test("Workers use the GPU one after another", () => {
  const result = scenario("workers.js", machine(), imagePath("endings"), "return", "trap", "return");
  expect(result).toMatchObject({ status: 0, stdout: "0\n132\n0\n" });
});

test("a memory fault is reported although the Worker that first listened for one has ended", () => {
  const env = { ...machine(), KEEP_RUNTIME: "1" };
  const result = scenario("workers.js", env, imagePath("endings"), "return", "bad-address");
  expect(result).toMatchObject({ status: 0, stdout: "0\n139\n" });
});

test("a Worker learns that an earlier one's memory fault has cost the process its GPU", () => {
  const env = machine(["gfx1030"], { evictsOnFault: true });
  const result = scenario("workers.js", env, imagePath("endings"), "bad-address", "return");
  expect(result).toMatchObject({ status: 0, stdout: "139\nDEVICE_LOST\n" });
});

test("an allocation that the driver refuses is an error, however the earlier runs ended", async () => {
  const arch = release.reclaimsScratch ? "gfx942" : "gfx90a";
  const image = outputPath();
  await compileOnClient(["tooling/device-client/programs/endings.c", "-o", image], { arch, dialect: 22 });
  expect(
    scenario("refused-memory.js", machine([arch]), image, "return", "abort", "trap", "return"),
  ).toMatchObject({
    status: 0,
    stdout: "0 OUT_OF_MEMORY\n134 OUT_OF_MEMORY\n132 OUT_OF_MEMORY\n0 OUT_OF_MEMORY\n",
  });
});

test("a queue that the driver refuses is an error, unless the release's own bug aborts the process", () => {
  expect(scenario("refused-queue.js", machine())).toMatchObject(
    release.abortsOnRefusedQueue
      ? { status: "SIGABRT", stderr: expect.stringMatching(/ReleaseQueueMainScratch.*Assertion/) }
      : { status: 0, stdout: expect.stringContaining("hsa_queue_create failed") },
  );
});
