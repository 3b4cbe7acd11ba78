import { relative } from "node:path";
import { runTool } from "@gpu/toolchain/build";

/** Stands in for the loader when the tree is configured, to show where the loader goes in a command. */
export const loaderMarker = "/bin/true";

/** How LLVM's build makes and runs one test. Paths are relative to the build tree. */
export interface CatalogEntry {
  /** Such as `src.string.strlen_test`. */
  readonly name: string;
  /** The executable, which is also a Ninja target. */
  readonly executable: string;
  readonly cwd: string;
  readonly env: Record<string, string>;
  readonly flags: string[];
  readonly args: string[];
}

/** Splits a command as the shell would, for the two kinds of quoting that CMake writes. */
function words(command: string): string[] {
  const quoted = command.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^\s\\"])+/g) ?? [];
  return quoted.map((word) => word.replace(/\\(.)|"/g, "$1"));
}

/** Reads `cd FOLDER && NAME=VALUE… LOADER FLAGS… EXECUTABLE ARGS…`. Other commands give undefined. */
export function parseTestCommand(command: string, tree: string): CatalogEntry | undefined {
  const [cd, cwd = "", , ...rest] = words(command);
  const loader = rest.indexOf(loaderMarker);
  const image = rest.findIndex((word) => word.endsWith(".__build__"));
  const name = /\/libc\.test\.([^/]+?)(\.__hermetic__)?\.__build__$/.exec(rest[image] ?? "")?.[1];
  if (cd !== "cd" || loader < 0 || !name) return undefined;
  return {
    name,
    executable: relative(tree, rest[image] ?? ""),
    cwd: relative(tree, cwd),
    env: Object.fromEntries(rest.slice(0, loader).map((pair) => pair.split(/=(.*)/s, 2))),
    flags: rest.slice(loader + 1, image),
    args: rest.slice(image + 1),
  };
}

/** Every test of a configured tree, by name. */
export async function readCatalog(tree: string): Promise<CatalogEntry[]> {
  const ninja = (...args: string[]) => runTool("ninja", ["-C", tree, "-t", ...args]);
  // A few tests of the calendar are neither hermetic nor of integration. They link with the host's libc.
  const forGpu = /^libc\.test\.(integration\.\S+|\S+\.__hermetic__)(?=\.__build__:)/gm;
  const targets = (await ninja("targets", "all")).match(forGpu) ?? [];
  const commands = (await ninja("commands", ...targets))
    .split("\n")
    .filter((line) => line.includes(loaderMarker));
  const entries = commands.flatMap((command) => parseTestCommand(command, tree) ?? []);
  if (entries.length === 0 || entries.length !== targets.length) {
    throw new Error(
      `${tree} has ${targets.length} tests, but the commands of ${entries.length} were understood.`,
    );
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}
