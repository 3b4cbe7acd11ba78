import { statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readHostProgram } from "@gpu/virtual-hsa";
import { TestingError } from "./errors.ts";
import { MANIFEST_NAME, readManifest } from "./manifest.ts";
import { type NoticeOptions, noticesTo } from "./notices.ts";
import { type Found, searchFolder } from "./search.ts";
import type { Test } from "./test.ts";

const isManifest = ({ path, problem }: Found) => /\.json$/i.test(path) && !problem;

async function filesOf(path: string, options: NoticeOptions): Promise<Found[]> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new TestingError("NO_TESTS", `${path}: no such file or folder`);
  const files: Found[] = [];
  for (const file of stats.isDirectory() ? searchFolder(path, noticesTo(options)) : [{ path }])
    if (!file.isHostFile || (await readHostProgram(file.path))) files.push(file);
  if (files.length === 0)
    throw new TestingError("NO_TESTS", `${path} holds neither GPU executables nor a ${MANIFEST_NAME}`);
  return files;
}

/**
 * The tests that `paths` name. Each is an executable, a manifest (`*.json`) or a folder. A folder stands for
 * its `gpu-tests.json`, or if it has none, for all of the executables and such manifests below it.
 */
export async function findTests(paths: readonly string[], options: NoticeOptions = {}): Promise<Test[]> {
  const named: Found[] = [];
  for (const path of paths) named.push(...(await filesOf(path, options)));
  const files = [...new Map(named.map((file) => [resolve(file.path), file])).values()];
  const severalManifests = files.filter(isManifest).length > 1;
  const tests: Test[] = [];
  for (const file of files) {
    const { path, problem } = file;
    if (!isManifest(file)) {
      tests.push({ name: path, image: resolve(path), ...(problem && { problem }) });
      continue;
    }
    const prefix = path.endsWith(MANIFEST_NAME) ? dirname(path) : path;
    for (const test of await readManifest(path, options)) {
      tests.push(severalManifests ? { ...test, name: `${prefix}: ${test.name}` } : test);
    }
  }
  if (tests.length === 0) throw new TestingError("NO_TESTS", `there are no tests in ${paths.join(", ")}`);
  return tests;
}
