// The directories and files that a line table's header lists (DWARF 5, section 6.2.4).
import { corrupt } from "../error.ts";
import { AT, FORM, LNCT } from "./constants.ts";
import type { Cursor } from "./cursor.ts";
import { type Encoding, readForm, type Value } from "./forms.ts";
import type { Unit } from "./unit.ts";

interface Listed {
  readonly path: Value | undefined;
  readonly directory: number;
}

/** From DWARF 5, each list first says which columns it has, and in what forms. */
function readColumns(cursor: Cursor, encoding: Encoding): Listed[] {
  const columns = Array.from({ length: cursor.u8() }, () => ({ kind: cursor.uleb(), form: cursor.uleb() }));
  const length = cursor.uleb();
  if (length > cursor.left) throw corrupt(cursor.place, `claims ${length} files`);
  return Array.from({ length }, () => {
    const row = new Map(
      columns.map(({ kind, form }) => [kind, { form, raw: readForm(cursor, form, encoding) }]),
    );
    return { path: row.get(LNCT.path), directory: row.get(LNCT.directory_index)?.raw ?? 0 };
  });
}

/** Before DWARF 5, a list is numbered from 1, and ends with an empty name. */
function readNames(cursor: Cursor, readDirectory: () => number): Listed[] {
  const list: Listed[] = [{ path: undefined, directory: 0 }];
  for (let raw = cursor.skipString(); cursor.at > raw + 1; raw = cursor.skipString()) {
    list.push({ path: { form: FORM.string, raw }, directory: readDirectory() });
  }
  return list;
}

function directoryOfFile(cursor: Cursor): number {
  const [directory, _modified, _size] = [cursor.uleb(), cursor.uleb(), cursor.uleb()];
  return directory;
}

/** The image may have been built on Windows. */
const isAbsolute = (path: string) => /^([A-Za-z]:)?[\\/]/.test(path);

function join(directory: string, path: string): string {
  if (isAbsolute(path) || directory === "") return path;
  return directory.endsWith("/") ? directory + path : `${directory}/${path}`;
}

/** Reads both lists, and returns a function from a file's number to its path. */
export function readFiles(
  unit: Unit,
  cursor: Cursor,
  encoding: Encoding,
): (file: number) => string | undefined {
  const hasColumns = encoding.version >= 5;
  const directories = hasColumns ? readColumns(cursor, encoding) : readNames(cursor, () => 0);
  const files = hasColumns ? readColumns(cursor, encoding) : readNames(cursor, () => directoryOfFile(cursor));
  const pathOf = (listed: Listed | undefined) => listed?.path && unit.string(listed.path, ".debug_line");
  const compiledIn = unit.root.get(AT.comp_dir);
  const base = pathOf(directories[0]) ?? (compiledIn ? unit.string(compiledIn) : "");

  return (number) => {
    const file = files[number];
    const path = pathOf(file);
    if (!file || path === undefined) return undefined;
    return join(base, join(file.directory === 0 ? "" : (pathOf(directories[file.directory]) ?? ""), path));
  };
}
