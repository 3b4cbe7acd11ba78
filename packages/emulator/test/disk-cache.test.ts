import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DiskCache } from "../src/execute/disk-cache.ts";

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "gpu-disk-cache-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = () =>
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile());
  return { folder, files };
}

const parts = [Buffer.from("first"), Buffer.alloc(0), Buffer.from("third")];

test("an entry is read back by the build that wrote it, and by no other", () => {
  const { folder } = scratch();
  new DiskCache(folder, "one").write("name", parts);
  expect(new DiskCache(folder, "one").read("name")).toEqual(parts);
  expect(new DiskCache(folder, "two").read("name")).toEqual([]);
});

test("an entry that is cut short anywhere, or has any byte changed, is a miss", () => {
  const { folder, files } = scratch();
  const cache = new DiskCache(folder, "build");
  cache.write("name", parts);
  const [path] = files();
  const whole = readFileSync(path);
  for (let at = 0; at < whole.length; at++) {
    for (const damaged of [whole.subarray(0, at), whole.with(at, whole[at] ^ 1)]) {
      writeFileSync(path, damaged);
      expect(cache.read("name")).toEqual([]);
    }
  }
});

test.for(["/proc/none/cache", join(import.meta.filename, "cache")])(
  "%s cannot be made, and is done without",
  (path) => {
    const cache = new DiskCache(path, "build");
    cache.write("name", parts);
    expect([cache.isWritable(), cache.read("name")]).toEqual([false, []]);
  },
);

test("the cache keeps to its limit, and drops what was used longest ago", () => {
  const { folder, files } = scratch();
  const limit = 64_000;
  const cache = new DiskCache(folder, "build", limit);
  const entry = [Buffer.alloc(1000)];
  cache.write("in use", entry);
  const tomorrow = new Date(Date.now() + 86_400_000);
  utimesSync(files()[0], tomorrow, tomorrow);
  for (let n = 0; n < 200; n++) cache.write(`entry ${n}`, entry);
  cache.write("too large", [Buffer.alloc(limit)]);
  expect(files().reduce((sum, path) => sum + statSync(path).size, 0)).toBeLessThanOrEqual(limit);
  expect(["in use", "entry 199", "too large"].map((name) => cache.read(name))).toEqual([entry, entry, []]);
});
