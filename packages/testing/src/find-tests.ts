import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { EM, ET } from "@gpu/codeobject";
import { TestingError } from "./errors.ts";
import { MANIFEST_NAME, readManifest } from "./manifest.ts";
import type { Test } from "./test.ts";

const isManifest = (path: string) => /\.json$/i.test(path);

/** By the header alone, so that a damaged executable fails its test instead of being passed over. */
function isGpuExecutable(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const header = Buffer.alloc(20);
  const file = openSync(path, "r");
  try {
    readSync(file, header);
  } finally {
    closeSync(file);
  }
  const [type, machine] = [header.readUInt16LE(16), header.readUInt16LE(18)];
  return (
    header.toString("latin1", 0, 4) === "\x7fELF" &&
    type !== ET.REL &&
    (machine === EM.AMDGPU || machine === EM.CUDA)
  );
}

function filesIn(folder: string): string[] {
  if (existsSync(join(folder, MANIFEST_NAME))) return [join(folder, MANIFEST_NAME)];
  // The order must be the same on every machine that takes a shard.
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith(".") || ["node_modules", "CMakeFiles"].includes(entry.name)) return [];
    if (entry.isDirectory()) return filesIn(path);
    return isGpuExecutable(path) ? [path] : [];
  });
}

function filesOf(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new TestingError("NO_TESTS", `${path}: no such file or folder`);
  const files = stats.isDirectory() ? filesIn(path) : [path];
  if (files.length === 0)
    throw new TestingError("NO_TESTS", `${path} holds neither GPU executables nor a ${MANIFEST_NAME}`);
  return files;
}

/**
 * The tests that `paths` name. Each is an executable, a manifest (`*.json`) or a folder. A folder stands for
 * its `gpu-tests.json`, or if it has none, for all of the executables and such manifests below it.
 */
export async function findTests(paths: readonly string[]): Promise<Test[]> {
  const files = [...new Map(paths.flatMap(filesOf).map((file) => [resolve(file), file])).values()];
  const severalManifests = files.filter(isManifest).length > 1;
  const tests: Test[] = [];
  for (const file of files) {
    if (!isManifest(file)) {
      tests.push({ name: file, image: resolve(file) });
      continue;
    }
    const prefix = file.endsWith(MANIFEST_NAME) ? dirname(file) : file;
    for (const test of await readManifest(file)) {
      tests.push(severalManifests ? { ...test, name: `${prefix}: ${test.name}` } : test);
    }
  }
  if (tests.length === 0) throw new TestingError("NO_TESTS", `there are no tests in ${paths.join(", ")}`);
  return tests;
}
