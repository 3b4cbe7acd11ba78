/** Follows each guide word for word, in an empty folder. */
import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { buildLibc, findClang } from "@gpu/toolchain";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { PACKAGES, ROOT } from "../../release/src/packages.ts";
import { stepsOf } from "./transcript.ts";

const GUIDES = readdirSync(join(ROOT, "docs/guides")).map((name) => `docs/guides/${name}`);
const PAGES = ["README.md", "docs/getting-started.md", ...GUIDES];
const COMMAND_MS = 5 * 60_000;

beforeAll(() => buildLibc(findClang(19), "amdgcn-amd-amdhsa"));

/** Makes a project that has the examples, our packages, and the tools that the guides call. */
function createProject() {
  const folder = mkdtempSync(join(tmpdir(), "gpu-guide-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const link = (target, name) => {
    mkdirSync(dirname(join(folder, "node_modules", name)), { recursive: true });
    symlinkSync(target, join(folder, "node_modules", name));
  };
  for (const { name, folder } of PACKAGES) link(folder, name);
  link(join(ROOT, "node_modules/vitest"), "vitest");
  link(join(ROOT, "examples/node_modules/tsx"), "tsx");
  link(join(ROOT, "node_modules/vitest/vitest.mjs"), ".bin/vitest");
  link(join(ROOT, "examples/node_modules/tsx/dist/cli.mjs"), ".bin/tsx");
  link(join(ROOT, "packages/cli/dist/gpu.js"), ".bin/gpu");
  const filter = (path) => basename(path) !== "node_modules";
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true, filter });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }\n');
  return folder;
}

test.for(PAGES)("%s", (page) => {
  const steps = stepsOf(readFileSync(join(ROOT, page), "utf8"));
  expect(steps.some(({ command }) => command)).toBe(true);
  const cwd = createProject();
  const outside = Object.entries(process.env).filter(([name]) => !name.startsWith("VITEST"));
  const env = {
    ...Object.fromEntries(outside),
    PATH: `${cwd}/node_modules/.bin:${process.env.PATH}`,
    NO_COLOR: "1",
  };
  for (const { file, text, command, output, pattern } of steps) {
    if (file) {
      mkdirSync(dirname(join(cwd, file)), { recursive: true });
      writeFileSync(join(cwd, file), text);
      continue;
    }
    const { stdout, status } = spawnSync("bash", ["-c", `exec 2>&1; ${command}`], {
      cwd,
      env,
      encoding: "utf8",
      timeout: COMMAND_MS,
    });
    // Comparing the texts gives a better report than a failed match does.
    const printed = pattern.test(stdout.trim()) ? output : stdout.trim();
    expect({ command, printed, status }).toEqual({ command, printed: output, status: 0 });
  }
});
