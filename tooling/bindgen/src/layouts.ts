import { runClang } from "./header.ts";

export interface Layout {
  readonly size: number;
  /** Each field's offset, by the path that `offsetof` takes, such as `memory_fault.agent`. */
  readonly offsets: Map<string, number>;
}

/** The layout of each struct in a header, by its tag. */
export function readLayouts(path: string, flags: readonly string[]): Map<string, Layout> {
  const dump = runClang(path, [...flags, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete"]);
  const records = dump.matchAll(/^ +0 \| struct (\w+)\n([\s\S]*?)\[sizeof=(\d+)/gm);
  return new Map(
    [...records].map(([, tag = "", fields = "", size]) => [
      tag,
      { size: Number(size), offsets: readOffsets(fields) },
    ]),
  );
}

/** Each line is an offset, an indented type, and a name that is empty for an anonymous member. */
function readOffsets(fields: string): Map<string, number> {
  const offsets = new Map<string, number>();
  const path: string[] = [];
  for (const [, offset, indent = "", name = ""] of fields.matchAll(/^ *(\d+) \| {3}( *).* (\w*)$/gm)) {
    path.splice(indent.length / 2, path.length, name);
    if (name !== "" && name !== "handle") offsets.set(path.filter(Boolean).join("."), Number(offset));
  }
  return offsets;
}

export function emitLayout(name: string, { size, offsets }: Layout): string {
  const fields = [...offsets].map(
    ([path, offset]) => `    ${path.includes(".") ? `"${path}"` : path}: ${offset},\n`,
  );
  return `export const ${name} = {\n  size: ${size},\n  offsets: {\n${fields.join("")}  },\n} as const;\n`;
}
