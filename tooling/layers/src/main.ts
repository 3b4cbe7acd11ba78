import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { actsOnNames } from "./backend-names.ts";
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

const backends = readdirSync(new URL("loader/src/backends", packages), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

function complain(problem: string): void {
  console.error(problem);
  process.exitCode = 1;
}

for (const file of files) {
  const source = read(file);
  for (const specifier of specifiersOf(source)) {
    const problem = violation(file, specifier, entryPoints);
    if (problem) complain(`packages/${file} imports "${specifier}": ${problem}`);
  }
  for (const { line, name } of actsOnNames(file, source, backends))
    complain(`packages/${file}:${line} acts on the name "${name}": ask the device what it can do instead`);
}
console.log(`Checked the layering of ${files.length} files.`);
