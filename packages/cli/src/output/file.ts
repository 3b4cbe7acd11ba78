// The one path for every file that the command writes. The contents go to a partial file, which takes the final
// name only when it is whole.
import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  fchmodSync,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { escapeText } from "@gpu/codeobject";
import { diskFileSystem } from "@gpu/rpc/node";
import { FileError, systemProblem } from "../report.ts";
import { Interrupted, waitUnlessStuck } from "../waiting.ts";
import { isSameFile, protectedKind } from "./protection.ts";
import { StdoutLost, stderr, stdout } from "./streams.ts";

export interface OutputOptions {
  /** What the command reads, as paths or descriptors. None of them is replaced. */
  readonly inputs: readonly (string | number)[];
  /** Whether the user has asked in so many words to replace what is there, be it a GPU binary or a manifest. */
  readonly force?: boolean;
  /** Whether a symbolic link of this name is replaced, instead of the file that it leads to. */
  readonly replacesLink?: boolean;
}

const OVERWRITE = {
  read: false,
  write: true,
  create: false,
  truncate: true,
  append: false,
  exclusive: false,
};

const openFiles = new Set<OutputFile>();
// A second signal ends the process with no unwinding.
process.on("exit", () => {
  for (const file of openFiles) file[Symbol.dispose]();
});

/** Disposing without `commit` leaves the final name as it was. */
export class OutputFile implements Disposable {
  readonly #path: string;
  readonly #existing: Stats | undefined;
  /** The name that the partial file takes. A pipe, a device and a file in a read-only folder get a copy instead. */
  readonly #finalName: string | undefined;
  readonly #partial: string;
  #fd: number | undefined;
  #failure: unknown;

  /** Throws at once if the file may not or cannot be written, so that a bad path does not waste a long run. */
  constructor(path: string, options: OutputOptions) {
    this.#path = path;
    try {
      const found = (options.replacesLink ? lstatSync : statSync)(path, { throwIfNoEntry: false });
      this.#existing = found?.isSymbolicLink() ? undefined : found;
      if (this.#existing) checkReplaceable(path, this.#existing, options);
      this.#finalName = options.replacesLink ? path : finalNameOf(path, this.#existing);
    } catch (error) {
      throw this.#explain(error);
    }
    if (this.#finalName && [...openFiles].some((other) => other.#finalName === this.#finalName))
      throw new FileError(path, "two outputs have this name");
    const folder = this.#finalName ? dirname(this.#finalName) : tmpdir();
    this.#partial = join(folder, `.gpu-${Math.random().toString(36).slice(2)}.partial`);
    openFiles.add(this);
  }

  /** A failure waits for `check` or `commit`, so that it does not cost the user the run as well. */
  write(contents: string | Uint8Array): void {
    if (this.#failure) return;
    try {
      this.#fd ??= openSync(this.#partial, "wx", this.#existing ? 0o600 : 0o666);
      writeFileSync(this.#fd, contents);
    } catch (error) {
      this.#failure = error;
    }
  }

  /** Throws if a write has failed. */
  check(): void {
    if (this.#failure) throw this.#explain(this.#failure);
  }

  async commit(): Promise<void> {
    this.write("");
    this.check();
    try {
      if (this.#finalName && this.#existing) keepPermissions(this.#fd as number, this.#existing);
      this.#close();
      if (!this.#rename()) await this.#copy();
    } catch (error) {
      throw this.#explain(error);
    }
  }

  [Symbol.dispose](): void {
    openFiles.delete(this);
    rmSync(this.#partial, { force: true });
    this.#close();
  }

  #close(): void {
    const fd = this.#fd;
    this.#fd = undefined;
    if (fd !== undefined) closeSync(fd);
  }

  #rename(): boolean {
    try {
      if (this.#finalName) renameSync(this.#partial, this.#finalName);
      return this.#finalName !== undefined;
    } catch (error) {
      // A file that is mounted into a container, or is another user's in /tmp, can be written but not replaced.
      if (["EBUSY", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
      throw error;
    }
  }

  async #copy(): Promise<void> {
    const stream = this.#existing && standardStreamOf(this.#existing);
    if (stream) {
      for await (const chunk of createReadStream(this.#partial)) {
        stream.write(chunk);
        if (!(await stream.drain())) throw new StdoutLost();
      }
      return;
    }
    let chunks = 0;
    const copying = copyInto(this.#path, this.#partial, () => chunks++);
    if (!(await waitUnlessStuck(copying, () => chunks)))
      throw new Interrupted(`writing ${escapeText(this.#path)}`);
  }

  #explain(error: unknown): unknown {
    const problem = systemProblem(error);
    return problem ? new FileError(this.#path, `cannot be written: ${problem}`) : error;
  }
}

/** Opens a report's file, for which `-` means stdout. */
export function openReport(path: string, options: OutputOptions): OutputFile {
  return new OutputFile(path === "-" ? "/dev/stdout" : path, options);
}

export async function writeOutput(
  path: string,
  contents: string | Uint8Array,
  options: OutputOptions,
): Promise<void> {
  using file = new OutputFile(path, options);
  file.write(contents);
  await file.commit();
}

function checkReplaceable(
  path: string,
  existing: Stats,
  { inputs, force, replacesLink }: OutputOptions,
): void {
  if (existing.isDirectory()) throw new FileError(path, "a folder has this name");
  if (!replacesLink) accessSync(path, constants.W_OK);
  if (!existing.isFile()) return;
  const isInput = inputs.some((input) => isSameFile(existing, input));
  const kind = isInput ? "an input of this command" : !force && protectedKind(path);
  if (kind) throw new FileError(path, `this is ${kind}, and is not replaced. Was a file's name left out?`);
}

/** Follows symbolic links, dangling ones too. There is no result for what must be written in place. */
function finalNameOf(path: string, existing: Stats | undefined): string | undefined {
  if (existing && (!existing.isFile() || standardStreamOf(existing))) return undefined;
  const folder = realpathSync.native(dirname(path));
  // Whoever passed /dev/fd/3 will read through that descriptor.
  if (folder.startsWith("/proc/")) return undefined;
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    const target = readlinkSync(path);
    return finalNameOf(isAbsolute(target) ? target : `${folder}/${target}`, existing);
  }
  try {
    accessSync(folder, constants.W_OK);
    return join(folder, basename(path));
  } catch (error) {
    if (existing) return undefined;
    throw error;
  }
}

function standardStreamOf(file: Stats) {
  if (isSameFile(file, 1)) return stdout;
  return isSameFile(file, 2) ? stderr : undefined;
}

function keepPermissions(fd: number, { mode }: Stats): void {
  try {
    fchmodSync(fd, mode & 0o777);
  } catch {
    // Some file systems have no permissions.
  }
}

/** Does not block while a pipe waits for its reader. */
async function copyInto(path: string, source: string, onChunk: () => void): Promise<void> {
  const file = await diskFileSystem().open(Buffer.from(path), OVERWRITE);
  try {
    for await (const chunk of createReadStream(source)) {
      await file.write(chunk);
      onChunk();
    }
  } catch (error) {
    if (statSync(path).isFile()) truncateSync(path);
    throw error;
  } finally {
    file.close();
  }
}
