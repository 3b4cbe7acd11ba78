// Programs that were written against the released packages still type-check, and still run.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { PACKAGES, ROOT } from "../src/packages.ts";
import { RELEASED, readSnapshots, snapshotName } from "../src/snapshots.ts";
import { scratch } from "./project.ts";

const SOURCES = join(import.meta.dirname, "programs");
const PROGRAMS = readdirSync(SOURCES).filter((name) => name.endsWith(".ts"));
const BINARIES = [
  ...["calls", "hello", "kernels", "word-count"].map((name) => `tooling/device-client/images/${name}.hsaco`),
  ...["gfx90a.hsaco", "gfx90a-spilling.hsaco", "lz4.fatbin"].map(
    (name) => `packages/codeobject/test/fixtures/${name}`,
  ),
  "packages/cli/images/squares-gfx1030.hsaco",
];

function run(command, args) {
  const env = { ...process.env, GPU_DEVICE: "emulator", GPU_CACHE_DIR: join(scratch, "cache") };
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd: scratch,
    env,
    input: "",
    encoding: "utf8",
  });
  return { status, output: stdout + stderr };
}

let compilation;
beforeAll(() => {
  mkdirSync(join(scratch, "node_modules/@gpu"), { recursive: true });
  for (const { name, folder } of PACKAGES) symlinkSync(folder, join(scratch, "node_modules", name));
  symlinkSync(join(ROOT, "node_modules/@types"), join(scratch, "node_modules/@types"));
  for (const path of BINARIES) cpSync(join(ROOT, path), join(scratch, basename(path)));
  for (const name of PROGRAMS) cpSync(join(SOURCES, name), join(scratch, name));
  cpSync(join(SOURCES, "saved"), scratch, { recursive: true });
  writeFileSync(join(scratch, "package.json"), '{ "type": "module" }');

  const flags =
    "--strict --skipLibCheck --module nodenext --target es2023 --lib es2023,esnext.disposable --types node";
  compilation = run(join(ROOT, "node_modules/.bin/tsc"), [...flags.split(" "), ...PROGRAMS]);
}, 60_000);

test("the programs import every released entry point", () => {
  const imported = PROGRAMS.flatMap(
    (name) => readFileSync(join(SOURCES, name), "utf8").match(/(?<=from ")@gpu[^"]+/g) ?? [],
  );
  expect(new Set(imported.map(snapshotName))).toEqual(new Set(readSnapshots(RELEASED).keys()));
});

test("the programs type-check", () => {
  expect(compilation).toEqual({ status: 0, output: "" });
});

test.each(PROGRAMS)("%s runs", (name) => {
  expect(run(process.execPath, [name.replace(/\.ts$/, ".js")])).toEqual({ status: 0, output: "" });
});
