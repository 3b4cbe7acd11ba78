// Bundles the command, because loading a hundred small modules would double its start-up time.
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { noticesFor } from "./notices.js";

const here = import.meta.dirname;
const outdir = join(here, "dist");
const { dependencies } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));
const isOurs = (name) => name.startsWith("@gpu/");
const ourPackages = Object.keys(dependencies)
  .filter(isOurs)
  .map((name) => join(here, "..", basename(name)));

const PRELUDE = [
  '"use strict";',
  'const importMetaUrl = require("node:url").pathToFileURL(__filename).href;',
  // The global `performance` loads a dozen of Node's modules, and all that we want of it is a clock.
  "const clockOrigin = process.hrtime()[0];",
  "function clockMs() { const now = process.hrtime(); return (now[0] - clockOrigin) * 1e3 + now[1] / 1e6; }",
].join(" ");

/** Every file that has gone into a bundle. */
const sources = [];

/** Returns the names of the files. They are CommonJS, which starts sooner and whose bytecode Node 20 can keep. */
async function bundle(options) {
  const { metafile } = await build({
    absWorkingDir: here,
    outdir,
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20.19",
    supported: { "dynamic-import": false },
    external: Object.keys(dependencies).filter((name) => !isOurs(name)),
    define: { "import.meta.url": "importMetaUrl", "performance.now": "clockMs" },
    // Without comments the text is all ASCII, which Node reads several times faster.
    minifyWhitespace: true,
    lineLimit: 160,
    metafile: true,
    ...options,
  });
  sources.push(...Object.keys(metafile.inputs).map((path) => join(here, path)));
  return Object.keys(metafile.outputs).map((path) => basename(path));
}

// The hash keeps bytecode from ever being paired with another build's source.
const [main] = await bundle({
  entryPoints: ["src/main.ts"],
  entryNames: "[name]-[hash]",
  banner: { js: `(function (require, __filename) { ${PRELUDE}` },
  footer: { js: "})" },
});

/** A `*-worker.ts` is started by its URL, beside the module that names it, so each is an entry point of its own. */
const workers = ourPackages
  .map((folder) => join(folder, "src"))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((path) => path.endsWith("-worker.ts"))
  .map((path) => ({ in: path, out: basename(path, ".ts") }));
const others = [
  ...(await bundle({ entryPoints: workers, banner: { js: PRELUDE } })),
  ...(await bundle({ entryPoints: { gpu: "src/start.ts" }, define: { MAIN_SCRIPT: JSON.stringify(main) } })),
];
writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
writeFileSync(join(outdir, "NOTICES.txt"), noticesFor(sources));

// A package finds its data files at `../share` from its code, and its code is now in this package's `dist`.
rmSync(join(here, "share"), { recursive: true, force: true });
for (const share of ourPackages.map((folder) => join(folder, "share")).filter(existsSync))
  cpSync(share, join(here, "share"), { recursive: true, force: false, errorOnExist: true });

// The command works without its bytecode, so a machine that cannot run the example can still build.
// This one needs no fused multiply-add, for which Node 20 changes a V8 flag that the bytecode would then require.
const example = ["--device=emulator", join(here, "../../tooling/device-client/images/hello.hsaco")];
const bytecode = `${main}.${process.version}-${process.arch}-${statSync(process.execPath).size}.bytecode`;
// After a run with one thread, a run with two finds some of its translations in the cache and has to make the rest.
const cache = mkdtempSync(join(tmpdir(), "gpu-bundle-"));
const runNode = (...args) =>
  spawnSync(process.execPath, args, { env: { ...process.env, GPU_CACHE_DIR: cache } });
runNode(join(outdir, "gpu.js"), ...example);
runNode(
  join(here, "record-bytecode.js"),
  join(outdir, main),
  join(outdir, bytecode),
  "--threads=2",
  ...example,
);
rmSync(cache, { recursive: true });

const current = new Set([main, bytecode, "package.json", "NOTICES.txt", ...others]);
for (const file of readdirSync(outdir))
  if (!current.has(file)) rmSync(join(outdir, file), { recursive: true });
