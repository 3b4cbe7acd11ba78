// Usage: npm run test:file -- PATH [vitest's flags]
// Runs one test file. It builds only that file's package, and the packages that it depends on.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";

const [given = "", ...flags] = process.argv.slice(2);
// npm runs scripts at the root, and says here where it was called from.
const file = resolve(process.env.INIT_CWD ?? ".", given);
if (!given || !existsSync(file)) {
  console.error(`${given ? `There is no file ${given}. ` : ""}Usage: npm run test:file -- PATH [-t NAME]`);
  process.exit(2);
}

let folder = dirname(file);
while (!existsSync(join(folder, "package.json")) && folder !== dirname(folder)) folder = dirname(folder);

for (const [command, ...args] of [
  ["turbo", "run", "build", "--output-logs=errors-only", `--filter=./${relative(".", folder)}`],
  ["vitest", "run", relative(".", file), ...flags],
]) {
  const { status } = spawnSync(command, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}
