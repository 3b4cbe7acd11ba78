// Bundles the command, because loading a hundred small modules would double its start-up time. Each dynamic import
// starts a chunk, so a run reads only the code that it uses.
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build } from "rolldown";
import { noticesFor } from "./notices.js";

const here = import.meta.dirname;
const outdir = join(here, "dist");
const { dependencies } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
const isOurs = (name) => name.startsWith("@gpu/");
const ourPackages = Object.keys(dependencies)
  .filter(isOurs)
  .map((name) => join(here, "..", basename(name)));

/** A `*-worker.ts` is started by its URL, beside the module that names it, so each is an entry point of its own. */
const workers = ourPackages
  .map((folder) => join(folder, "dist"))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((path) => path.endsWith("-worker.js"))
  .map((path) => [basename(path, ".js"), path]);

// The chunks are CommonJS, which starts sooner and whose bytecode Node 20 can keep.
const { output: chunks } = await build({
  cwd: here,
  input: { gpu: "src/main.ts", ...Object.fromEntries(workers) },
  platform: "node",
  external: Object.keys(dependencies).filter((name) => !isOurs(name)),
  transform: { target: "node20.19", define: { "performance.now": "clockMs" } },
  treeshake: {
    moduleSideEffects: (path) =>
      !ourPackages.some((folder) => path.startsWith(folder)) || basename(path) === "disposal.js",
  },
  output: {
    dir: outdir,
    format: "cjs",
    strict: true,
    topLevelVar: true,
    dynamicImportInCjs: false,
    // The hash keeps bytecode from ever being paired with another build's source.
    entryFileNames: "chunk-[name]-[hash].js",
    chunkFileNames: "chunk-[name]-[hash].js",
    postBanner: "(function (exports, require, module, __filename, clockMs) {",
    postFooter: "})",
    comments: false,
    minify: { compress: false, mangle: false },
  },
});

const entries = chunks.filter(({ isEntry }) => isEntry);
for (const { name, fileName } of entries) {
  await build({
    cwd: here,
    input: "src/start.ts",
    platform: "node",
    transform: { define: { ENTRY_CHUNK: JSON.stringify(`./${fileName}`) } },
    output: { file: join(outdir, `${name}.js`), format: "cjs", postBanner: "#!/usr/bin/env node" },
  });
}
chmodSync(join(outdir, "gpu.js"), 0o755);
writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
writeFileSync(join(outdir, "NOTICES.txt"), noticesFor(chunks.flatMap(({ moduleIds }) => moduleIds)));

// A package finds its data files at `../share` from its code, and its code is now in this package's `dist`.
rmSync(join(here, "share"), { recursive: true, force: true });
for (const share of ourPackages.map((folder) => join(folder, "share")).filter(existsSync))
  cpSync(share, join(here, "share"), { recursive: true, force: false, errorOnExist: true });

// The command works without its bytecode, so a machine that cannot run the example can still build.
// This one needs no fused multiply-add, for which Node 20 changes a V8 flag that the bytecode would then require.
const example = ["--device=emulator", join(here, "../../tooling/device-client/images/hello.hsaco")];
const cache = mkdtempSync(join(tmpdir(), "gpu-bundle-"));
// The second run finds some of its translations in the cache, and has to make the rest.
for (const threads of ["--threads=1", "--threads=2"]) {
  const args = ["--require", join(here, "record-bytecode.cjs"), join(outdir, "gpu.js"), threads, ...example];
  spawnSync(process.execPath, args, { env: { ...process.env, GPU_CACHE_DIR: cache } });
}
// The server of `gpu exec` is recorded with our own HSA back end as its program, which needs no compiler for a GPU.
const gpu = join(outdir, "gpu.js");
const recordedServer = `GPU_EXEC_SERVER=${join(here, "record-server.cjs")}`;
const client = ["env", recordedServer, process.execPath, gpu, "--device=hsa", "--slots=0", example.at(-1)];
const env = { ...process.env, GPU_CACHE_DIR: cache, GPU_HSA_LIBRARY: "libhsa-runtime64.so.1" };
spawnSync(process.execPath, [gpu, "exec", "--timeout=120", ...client], { env });
rmSync(cache, { recursive: true });

const current = ["package.json", "NOTICES.txt", ...entries.map(({ name }) => `${name}.js`)];
for (const file of readdirSync(outdir)) {
  const isCurrent = current.includes(file) || chunks.some(({ fileName }) => file.startsWith(fileName));
  if (!isCurrent) rmSync(join(outdir, file), { recursive: true });
}
