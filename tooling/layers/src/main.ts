import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { specifiersOf, violation } from "./rule.ts";

const packages = new URL("../../../packages/", import.meta.url);
const read = (path: string) => readFileSync(new URL(path, packages), "utf8");
const names = readdirSync(packages);

const entryPoints = new Set(
  names.flatMap((name) => {
    const { exports = {} } = JSON.parse(read(`${name}/package.json`)) as { exports?: object };
    return Object.keys(exports).map((subpath) => posix.join("@gpu", name, subpath));
  }),
);
const files = names.flatMap((name) =>
  readdirSync(new URL(`${name}/src`, packages), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => `${name}/src/${file}`),
);

for (const file of files) {
  for (const specifier of specifiersOf(read(file))) {
    const problem = violation(file, specifier, entryPoints);
    if (!problem) continue;
    console.error(`packages/${file} imports "${specifier}": ${problem}`);
    process.exitCode = 1;
  }
}
console.log(`Checked the layering of ${files.length} files.`);
