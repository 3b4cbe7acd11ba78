// Bundles the command, because loading a hundred small modules would double its start-up time.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const outdir = join(here, "dist");
const { dependencies } = JSON.parse(readFileSync(join(here, "package.json"), "utf8"));

/** A `*-worker.ts` is started by its URL, beside the module that names it, so each is an entry point of its own. */
const workers = readdirSync(join(here, ".."))
  .map((name) => join(here, "..", name, "src"))
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((path) => path.endsWith("-worker.ts"))
  .map((path) => ({ in: path, out: basename(path, ".ts") }));

/** Importing a built-in module evaluates all of its lazy exports, which for `fs` alone takes milliseconds. */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup(plugin) {
    plugin.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "dynamic-import" ? undefined : { path, namespace: "builtin", sideEffects: false },
    );
    plugin.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: [{ in: "src/main.ts", out: "gpu" }, ...workers],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: Object.keys(dependencies).filter((name) => !name.startsWith("@gpu/")),
  plugins: [lazyBuiltins],
  metafile: true,
});

const current = new Set(Object.keys(metafile.outputs).map((path) => basename(path)));
for (const file of readdirSync(outdir))
  if (!current.has(file)) rmSync(join(outdir, file), { recursive: true });
