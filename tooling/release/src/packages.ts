import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");

interface Manifest {
  readonly name: string;
  readonly exports?: Record<string, string>;
  readonly publishConfig?: { readonly exports?: Record<string, string> };
  readonly dependencies?: Record<string, string>;
}

export interface Package {
  /** Such as `@gpu/rpc`. */
  readonly name: string;
  readonly folder: string;
  readonly dependencies: Readonly<Record<string, string>>;
  /** The built file behind each specifier that the published package exports. */
  readonly entryPoints: ReadonlyMap<string, string>;
}

export const PACKAGES: readonly Package[] = readdirSync(join(ROOT, "packages")).map((base) => {
  const folder = join(ROOT, "packages", base);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
  const exports = Object.entries(manifest.publishConfig?.exports ?? manifest.exports ?? {});
  return {
    name: manifest.name,
    folder,
    dependencies: manifest.dependencies ?? {},
    entryPoints: new Map(
      exports.map(([path, file]) => [posix.join(manifest.name, path), join(folder, file)]),
    ),
  };
});
