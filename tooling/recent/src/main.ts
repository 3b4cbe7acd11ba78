import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { cached, cacheFolder } from "@gpu/toolchain/build";
import { Archive, systemMirror } from "./archive.ts";
import { BUNDLES } from "./bundles.ts";
import { relinkNode } from "./node.ts";

const USAGE = `usage: node tooling/recent/dist/main.js COMMAND...

Runs a command with the packages of tooling/recent/src/bundles.ts under $GPU_RECENT, and a node on PATH that can load them.`;

/** Makes a folder in the cache once. Its name changes with `recipe`, so it never goes stale. */
function cachedFolder(name: string, recipe: unknown, fill: (folder: string) => void): Promise<string> {
  const key = createHash("sha256").update(JSON.stringify(recipe)).digest("hex").slice(0, 8);
  return cached(cacheFolder("recent", `${name}-${key}`), {}, async (folder) => {
    console.error(`Preparing ${name}`);
    fill(folder);
    return folder;
  });
}

/** Links each bundle into `root` by its plain name, and returns the variables for the command. */
async function prepare(root: string): Promise<Record<string, string>> {
  let archive: Archive | undefined;
  for (const [name, bundle] of Object.entries(BUNDLES)) {
    const unpacked = await cachedFolder(name, bundle, (folder) => {
      archive ??= new Archive(join(root, ".apt"), systemMirror());
      archive.unpack(bundle, folder);
    });
    symlinkSync(unpacked, join(root, name));
  }
  const base = realpathSync(join(root, "base"));
  const bin = await cachedFolder("node", [base, process.execPath, process.version], (folder) =>
    relinkNode(base, join(folder, "node")),
  );
  return { GPU_RECENT: root, PATH: `${bin}${delimiter}${process.env.PATH}` };
}

const [command, ...args] = process.argv.slice(2);
const root = mkdtempSync(join(tmpdir(), "gpu-recent-"));
try {
  if (command === undefined) throw new Error(USAGE);
  const env = { ...process.env, ...(await prepare(root)) };
  const { status, signal, error } = spawnSync(command, args, { env, stdio: "inherit" });
  if (error) throw error;
  process.exitCode = signal ? 128 + constants.signals[signal] : (status ?? 0);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 125;
} finally {
  rmSync(root, { recursive: true });
}
