import { ByteBuffer } from "../byte-buffer.ts";
import type { FileSystem, OpenFile, OpenMode, Source, Whence } from "./host.ts";

type Contents = string | Uint8Array;

/** Files in memory, by path. Folders need not be made, and the working folder is the root. */
export class MemoryFileSystem implements FileSystem {
  readonly #files = new Map<string, ByteBuffer>();

  constructor(files: Readonly<Record<string, Contents>> = {}) {
    for (const [path, contents] of Object.entries(files)) this.writeFile(path, contents);
  }

  /** The paths of all files, from the root and without a leading slash. */
  list(): string[] {
    return [...this.#files.keys()]
      .map((key) => new TextDecoder().decode(Uint8Array.from(key, codeOf)))
      .sort();
  }

  /** The bytes that a file holds now. */
  readFile(path: string): Uint8Array {
    return this.#existing(keyOf(path)).view().slice();
  }

  /** The contents of a file, as UTF-8. */
  readText(path: string): string {
    return new TextDecoder().decode(this.readFile(path));
  }

  /** Creates a file, or replaces its contents. */
  writeFile(path: string, contents: Contents): void {
    this.#files.set(keyOf(path), bufferOf(contents));
  }

  /** Opens a file for a program. */
  open(path: Uint8Array, mode: OpenMode): OpenFile {
    const key = keyOf(path);
    if (mode.exclusive && this.#files.has(key)) throw new Error(`the file ${key} exists`);
    if (mode.create && key !== "" && !this.#files.has(key)) this.#files.set(key, new ByteBuffer(0));
    const contents = this.#existing(key);
    if (mode.truncate) contents.length = 0;
    const file = new MemoryFile(contents, mode.append);
    if (mode.append && !mode.read) file.seek(0, "end");
    return file;
  }

  remove(path: Uint8Array): void {
    this.#existing(keyOf(path));
    this.#files.delete(keyOf(path));
  }

  /** Moves a file for a program. */
  rename(from: Uint8Array, to: Uint8Array): void {
    const contents = this.#existing(keyOf(from));
    this.#files.delete(keyOf(from));
    this.#files.set(keyOf(to), contents);
  }

  #existing(key: string): ByteBuffer {
    const contents = this.#files.get(key);
    if (!contents) throw new Error(`there is no file ${key}`);
    return contents;
  }
}

/** A stdin with these contents. It can seek, as if it came from a file. */
export function bytesSource(contents: Contents): Source {
  return new MemoryFile(bufferOf(contents), false);
}

class MemoryFile implements OpenFile {
  readonly #contents: ByteBuffer;
  readonly #append: boolean;
  #position = 0;

  constructor(contents: ByteBuffer, append: boolean) {
    this.#contents = contents;
    this.#append = append;
  }

  read(into: Uint8Array): number {
    const part = this.#contents.view().subarray(this.#position, this.#position + into.length);
    into.set(part);
    this.#position += part.length;
    return part.length;
  }

  write(bytes: Uint8Array): void {
    const contents = this.#contents;
    const start = this.#append ? contents.length : this.#position;
    contents.insert(contents.length, 0, start + bytes.length - contents.length);
    contents.bytes.set(bytes, start);
    this.#position = start + bytes.length;
  }

  seek(offset: number, whence: Whence): number {
    const position = offset + { start: 0, current: this.#position, end: this.#contents.length }[whence];
    if (position < 0) throw new RangeError("cannot seek before the start");
    this.#position = position;
    return position;
  }

  close(): void {}
}

function bytesOf(contents: Contents): Uint8Array {
  return typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
}

function bufferOf(contents: Contents): ByteBuffer {
  return ByteBuffer.of(bytesOf(contents));
}

function codeOf(character: string): number {
  return character.charCodeAt(0);
}

/** The normalised path, with a character for each byte so that any name survives. */
function keyOf(path: Contents): string {
  const kept: string[] = [];
  const text = Array.from(bytesOf(path), (byte) => String.fromCharCode(byte)).join("");
  for (const part of text.split("/")) {
    if (part === "..") kept.pop();
    else if (part !== "" && part !== ".") kept.push(part);
  }
  return kept.join("/");
}
