import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { parseJson } from "@gpu/codeobject/json";
import { TestingError } from "./errors.ts";
import { parseLaunchFlags } from "./flags/launch.ts";
import { type NoticeOptions, noticesTo } from "./notices.ts";
import type { Test } from "./test.ts";

/** The manifest that stands for the folder that it is in. */
export const MANIFEST_NAME = "gpu-tests.json";

const isString = (value: unknown) => typeof value === "string";
const isStrings = (value: unknown) => Array.isArray(value) && value.every(isString);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

type Field = Exclude<keyof Test, "problem">;

const FIELDS: Record<Field, readonly [expected: string, accepts: (value: unknown) => boolean]> = {
  name: ["a string", isString],
  image: ["a path", isString],
  flags: ["a list of strings", isStrings],
  args: ["a list of strings", isStrings],
  env: ["an object of strings", (value) => isRecord(value) && Object.values(value).every(isString)],
  cwd: ["a path", isString],
  status: ["a whole number from 0 to 255", (value) => typeof value === "number" && value === (value & 255)],
  timeout: ["a positive number of seconds", (value) => typeof value === "number" && value > 0],
};

function parseTest(entry: unknown, folder: string): Test {
  if (!isRecord(entry)) throw new Error("it must be an object");
  for (const [key, value] of Object.entries(entry)) {
    if (!Object.hasOwn(FIELDS, key)) {
      throw new Error(`${JSON.stringify(key)} is not a field. They are ${Object.keys(FIELDS).join(", ")}`);
    }
    const [expected, accepts] = FIELDS[key as Field];
    if (!accepts(value)) throw new Error(`"${key}" must be ${expected}`);
  }
  const test = entry as Partial<Test>;
  if (!test.image) throw new Error('"image" is missing');
  parseLaunchFlags(test.flags ?? []);
  const { name = test.image, image, cwd = "." } = test;
  return { ...test, name, image: resolve(folder, image), cwd: resolve(folder, cwd) };
}

/** The tests of a manifest, with its relative paths resolved against its own folder. */
export async function readManifest(path: string, options: NoticeOptions = {}): Promise<Test[]> {
  let place = path;
  try {
    const manifest: unknown = parseJson(await readFile(path));
    if (!isRecord(manifest) || !Array.isArray(manifest.tests))
      throw new Error('it must be an object with a list "tests"');
    for (const key of Object.keys(manifest)) {
      if (key === "tests" || key === "$schema") continue;
      const advice = Object.hasOwn(FIELDS, key) ? "it belongs in each test" : 'a manifest has only "tests"';
      noticesTo(options)(`${path}: ${JSON.stringify(key)} is ignored: ${advice}`);
    }
    const names = new Set<string>();
    return manifest.tests.map((entry, index) => {
      place = `${path}, test ${index + 1}`;
      const test = parseTest(entry, dirname(path));
      if (names.has(test.name))
        throw new Error(`${JSON.stringify(test.name)} is taken: give each test its own "name"`);
      names.add(test.name);
      return test;
    });
  } catch (cause) {
    throw new TestingError("BAD_MANIFEST", `${place}: ${(cause as Error).message}`, { cause });
  }
}
