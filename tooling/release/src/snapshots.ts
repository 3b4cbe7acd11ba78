import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The declarations of each entry point, by the name of its file. */
export type Snapshots = ReadonlyMap<string, string>;

/** The APIs as they are now, and as they were last released. */
export const CURRENT = join(import.meta.dirname, "../generated");
export const RELEASED = join(CURRENT, "released");

export const snapshotName = (specifier: string): string =>
  `${specifier.replace("@gpu/", "").replaceAll("/", ".")}.d.ts`;

const namesIn = (folder: string) => readdirSync(folder).filter((name) => name.endsWith(".d.ts"));

export function readSnapshots(folder: string): Snapshots {
  return new Map(namesIn(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

export function writeSnapshots(folder: string, snapshots: Snapshots): void {
  for (const name of namesIn(folder)) rmSync(join(folder, name));
  for (const [name, text] of snapshots) writeFileSync(join(folder, name), text);
}

/** Bundled declarations do not tell a class from its type alone, so a snapshot also lists what exists at run time. */
export const VALUES_HEADING = "// At run time: ";

export function valuesIn(snapshot: string): string[] {
  const line = snapshot.split("\n").find((each) => each.startsWith(VALUES_HEADING));
  return line?.slice(VALUES_HEADING.length).match(/[\w$]+/g) ?? [];
}
