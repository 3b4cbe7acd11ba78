import { lstatSync, readlinkSync, realpathSync } from "node:fs";

const MAX_LINKS = 40;

/** Keeps paths inside one folder. Paths are held as Latin-1, a character for each byte, so any name survives. */
export class Confinement {
  readonly #root: string;

  constructor(root: string) {
    this.#root = realpathSync.native(root, "latin1").replace(/\/?$/, "/");
  }

  /**
   * The real place of an absolute path, which need not exist yet. Throws if that is outside the root.
   * The program cannot make links, so only another process could change the answer before it is used.
   */
  resolve(path: Buffer, followLastLink: boolean): Buffer {
    let current = path.toString("latin1");
    for (let links = 0; links < MAX_LINKS; links++) {
      const [, parent = "", name = "", slashes = ""] = /^(.*\/)([^/]+)(\/*)$/s.exec(current) ?? [];
      const real = name === "." || name === ".." ? realPath(current) : `${realPath(parent)}/${name}`;
      const place = real.replace(/^\/\//, "/");
      // A trailing slash makes the system follow a link, whatever the call.
      if (!((followLastLink || slashes) && isLink(place))) return this.#checked(place + slashes);
      const target = readlinkSync(bytesOf(place), "latin1");
      current = (target.startsWith("/") ? target : `${realPath(parent)}/${target}`) + slashes;
    }
    throw new Error("too many symbolic links");
  }

  /** The root itself counts as outside, so that it cannot be removed or moved. */
  #checked(place: string): Buffer {
    if (!place.replace(/\/+$/, "").startsWith(this.#root)) throw new Error("the path is outside the sandbox");
    return bytesOf(place);
  }
}

function bytesOf(path: string): Buffer {
  return Buffer.from(path, "latin1");
}

function realPath(path: string): string {
  return realpathSync.native(bytesOf(path), "latin1");
}

function isLink(path: string): boolean {
  return lstatSync(bytesOf(path), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}
