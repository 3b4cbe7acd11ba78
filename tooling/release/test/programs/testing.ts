import assert from "node:assert/strict";
import { findTests, MANIFEST_NAME, readManifest, runTests, shard, TestingError, toJUnit } from "@gpu/testing";

const tests = await readManifest(MANIFEST_NAME);
assert.deepEqual(await findTests([MANIFEST_NAME]), tests);
assert.equal(shard(tests, 1, 2).length, 1);

const heard: string[] = [];
const report = await runTests([...tests, { name: "wrong", image: "hello.hsaco", status: 3 }], {
  device: "emulator",
  jobs: 1,
  timeout: 50,
  onResult: ({ name, verdict }) => heard.push(`${verdict} ${name}`),
});
assert.deepEqual(heard.sort(), ["fail wrong", "pass every field", "pass hello.hsaco"]);
assert.deepEqual([report.counts.pass, report.counts.fail], [2, 1]);

const result = { name: "a", status: 0, expectedStatus: 0, output: "", seconds: 1, ranOn: "cuda:0" };
const counts = { pass: 1, fail: 0, timeout: 0, error: 0 };
assert.match(
  toJUnit({ results: [{ ...result, verdict: "pass" }], counts, seconds: 1 }, "mine"),
  /name="mine"/,
);
await assert.rejects(
  readManifest("report.json"),
  (error) => error instanceof TestingError && error.code === "BAD_MANIFEST",
);
