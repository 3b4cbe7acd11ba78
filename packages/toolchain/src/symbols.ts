import { join } from "node:path";
import { type Clang, llvmTool } from "./clang.ts";
import { runTool } from "./tools.ts";

/** A symbol of an archive. */
export interface ArchiveSymbol {
  readonly member: string;
  readonly name: string;
  readonly isDefined: boolean;
}

/** The external symbols that the members of an archive define or refer to. */
export async function symbolsOf(clang: Clang, archive: string): Promise<ArchiveSymbol[]> {
  const flags = ["--extern-only", "--print-file-name", "--portability"];
  const listing = await runTool(llvmTool(clang, "llvm-nm"), [...flags, archive]);
  return [...listing.matchAll(/\[([^[\]]+)\]: (\S+) (\w)/g)].map(([, member = "", name = "", type]) => ({
    member,
    name,
    isDefined: type !== "U" && type !== "w",
  }));
}

/** All that the libc whose archives are in the folder `lib` defines. */
export async function functionsOf(clang: Clang, lib: string): Promise<Set<string>> {
  const symbols = await Promise.all(["libc.a", "libm.a"].map((name) => symbolsOf(clang, join(lib, name))));
  return new Set(symbols.flat().flatMap(({ name, isDefined }) => (isDefined ? name : [])));
}
