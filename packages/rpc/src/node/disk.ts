import { constants, openSync, realpathSync, renameSync, rmdirSync, unlinkSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Awaitable } from "../exchange.ts";
import type { FileSystem, OpenFile, OpenMode } from "../libc/host.ts";
import { Confinement } from "./confinement.ts";
import { RegularFile, SpecialFile, whenReady } from "./files.ts";
import { statDescriptor, statEntry } from "./stat.ts";
import { readableSource } from "./stdio.ts";

/** Where on the disk a program's paths lead. */
export interface DiskOptions {
  /** Where relative paths start. The default is `root`, or else this process's working folder. */
  readonly cwd?: string | undefined;
  /** If given, no path reaches outside this folder, through `..` or symbolic links either. */
  readonly root?: string | undefined;
}

/** The machine's own files, with this process's rights. */
export function diskFileSystem({ root, cwd = root ?? "." }: DiskOptions = {}): FileSystem {
  const folder = Buffer.concat([realFolder(cwd), Buffer.from("/")]);
  const confinement = root === undefined ? undefined : new Confinement(root, folder);

  /** `follow` says whether the call would follow a link in the last place. */
  const locate = (path: Uint8Array, follow: boolean): Buffer => {
    if (path.length === 0) throw new Error("the path is empty");
    const absolute = Buffer.concat(
      isAbsolute(Buffer.from(path).toString("latin1")) ? [path] : [folder, path],
    );
    return confinement?.resolve(absolute, follow) ?? absolute;
  };

  return {
    open(path, mode) {
      const located = locate(path, !mode.exclusive);
      const flags = flagsOf(mode) | (confinement ? constants.O_NOFOLLOW : 0);
      const open = () => adopt(openSync(located, flags, 0o666), mode);
      // Opening a pipe that has no reader yet fails, where a blocking open would wait.
      return mode.write && statEntry(located)?.isFIFO() ? untilOpened(open) : open();
    },
    remove(path) {
      const located = locate(path, false);
      if (statEntry(located)?.isDirectory()) rmdirSync(located);
      else unlinkSync(located);
    },
    rename(from, to) {
      renameSync(locate(from, false), locate(to, false));
    },
  };
}

/** A folder that has been deleted keeps its given name, so that absolute paths still work. */
function realFolder(path: string): Buffer {
  try {
    return realpathSync.native(path, "buffer");
  } catch {
    return Buffer.from(path);
  }
}

async function untilOpened(open: () => Awaitable<OpenFile>): Promise<OpenFile> {
  return await whenReady(open, "ENXIO");
}

function flagsOf({ read, write, create, truncate, append, exclusive }: OpenMode): number {
  const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_APPEND, O_EXCL, O_NONBLOCK } = constants;
  const access = read && write ? O_RDWR : write ? O_WRONLY : O_RDONLY;
  const flag = (wanted: boolean, bit: number) => (wanted ? bit : 0);
  const creation = flag(create, O_CREAT) | flag(exclusive, O_EXCL) | flag(truncate, O_TRUNC);
  return access | creation | flag(append, O_APPEND) | O_NONBLOCK;
}

function adopt(fd: number, mode: OpenMode): Awaitable<OpenFile> {
  const stats = statDescriptor(fd);
  if (stats.isFIFO() && !mode.write) return readPipe(fd);
  if (!stats.isFile()) return new SpecialFile(fd);
  const position = mode.append && !mode.read ? Number(stats.size) : 0;
  return new RegularFile(fd, { position, append: mode.append, identity: `${stats.dev}:${stats.ino}` });
}

/** A plain read cannot tell a pipe whose writer has not come yet from one that has ended. A socket can. */
async function readPipe(fd: number): Promise<OpenFile> {
  const { Socket } = await import("node:net");
  const socket = new Socket({ fd, readable: true, writable: false });
  return {
    read: readableSource(socket).read,
    write: () => Promise.reject(new Error("the pipe is open for reading")),
    close: () => socket.destroy(),
  };
}
