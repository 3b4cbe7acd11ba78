// Searches a folder for GPU executables and manifests. What may be a test is never passed over without a word.
import { isUtf8 } from "node:buffer";
import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { join, sep } from "node:path";
import { EM, ET } from "@gpu/codeobject";
import { MANIFEST_NAME } from "./manifest.ts";

export interface Found {
  readonly path: string;
  /** Why it cannot be run, if that is known already. */
  readonly problem?: string;
  /** This marks a file that the host can execute. It is a test only if it turns out to use a GPU. */
  readonly isHostFile?: boolean;
}

const IGNORED_NAME = /^(\..*|node_modules|CMakeFiles)$/s;
const ELF_MAGIC = "\x7fELF";
const ELF_HEADER = { type: 16, machine: 18, end: 20 };

/** Paths are held as Latin-1, a character for each byte, so that any name can be opened. */
const bytesOf = (path: string) => Buffer.from(path, "latin1");
const textOf = (path: string) => bytesOf(path).toString();
const realPathOf = (path: string) => join(realpathSync.native(bytesOf(path), "latin1"), sep);

const isExecutable = ({ mode }: Stats) => (mode & 0o100) !== 0;

/** The order is the same on every machine, which shards depend on. */
export function searchFolder(root: string, onNotice: (message: string) => void): Found[] {
  const found: Found[] = [];
  const searched = new Set<string>();
  const start = Buffer.from(root).toString("latin1");
  // Links to folders come last, so that a folder that can be reached both ways goes by its own name.
  const folders = [start];

  function add(path: string, isHostFile = false): void {
    const problem = !isUtf8(bytesOf(path)) && "its path is not UTF-8; rename it";
    found.push({ path: textOf(path), isHostFile, ...(problem && { problem }) });
  }

  function search(folder: string): void {
    if (searched.has(realPathOf(folder))) return;
    searched.add(realPathOf(folder));
    const manifest = join(folder, MANIFEST_NAME);
    if (existsSync(bytesOf(manifest))) {
      add(manifest);
      return;
    }
    const names = readdirSync(bytesOf(folder), "latin1").filter((name) => !IGNORED_NAME.test(name));
    for (const name of names.sort((a, b) => (textOf(a) < textOf(b) ? -1 : 1))) visit(join(folder, name));
  }

  function visit(path: string): void {
    const skip = (reason: string) => onNotice(`${textOf(path)} is skipped: ${reason}`);
    const isLink = lstatSync(bytesOf(path)).isSymbolicLink();
    const stats = isLink && !existsSync(bytesOf(path)) ? undefined : statSync(bytesOf(path));
    if (!stats) skip("it is a link that leads nowhere");
    else if (!stats.isDirectory()) {
      if (mayBeGpuExecutable(path, stats)) add(path);
      else if (stats.isFile() && isExecutable(stats)) add(path, true);
    } else if (!isLink) search(path);
    else if (realPathOf(start).startsWith(realPathOf(path))) skip("it is a link that leads back up");
    else folders.push(path);
  }

  for (const folder of folders) search(folder);
  return found;
}

/** It goes by the header alone, so that a damaged executable fails its test instead of being passed over. */
function mayBeGpuExecutable(path: string, stats: Stats): boolean {
  const { size } = stats;
  if (!stats.isFile()) return false;
  if (size === 0) return isExecutable(stats) || /\.(hsaco|cubin)$/.test(path);
  const header = Buffer.alloc(ELF_HEADER.end);
  const file = openSync(bytesOf(path), "r");
  try {
    readSync(file, header);
  } finally {
    closeSync(file);
  }
  if (!ELF_MAGIC.startsWith(header.toString("latin1", 0, Math.min(size, ELF_MAGIC.length)))) return false;
  if (size < ELF_HEADER.end) return true;
  const machine = header.readUInt16LE(ELF_HEADER.machine);
  return header.readUInt16LE(ELF_HEADER.type) !== ET.REL && (machine === EM.AMDGPU || machine === EM.CUDA);
}
