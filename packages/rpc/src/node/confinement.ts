import { readlinkSync, realpathSync } from "node:fs";
import { RpcError } from "../errors.ts";
import { statEntry } from "./stat.ts";

const MAX_LINKS = 40;
const OUTSIDE = "the path is outside the sandbox";

/** Keeps paths inside one folder. Paths are held as Latin-1, a character for each byte, so any name survives. */
export class Confinement {
  readonly #root: string;
  /** The folders and links that lead to the root. A path may pass through these, and through nothing else outside. */
  readonly #approach = new Set<string>();

  /** `start` is the real folder that relative paths start from. */
  constructor(root: string, start: Buffer) {
    if (process.platform === "win32") {
      const reason = "its drives, backslashes and device names would lead outside";
      throw new RpcError("UNSUPPORTED", `there is no sandbox on Windows, since ${reason}; use WSL`);
    }
    this.#root = realpathSync.native(root, "latin1").replace(/\/?$/, "/");
    for (const path of [this.#root, start.toString("latin1"), Buffer.from(root).toString("latin1")]) {
      if (path.startsWith("/")) follow(path, true, (place) => this.#approach.add(place));
    }
  }

  /**
   * The real place of an absolute path, which need not exist yet. Throws if that is outside the root.
   * The program cannot make links, so only another process could change the answer before it is used.
   */
  resolve(path: Buffer, followLastLink: boolean): Buffer {
    // A detour is refused before it is looked at, or its success would tell what exists outside.
    const real = follow(path.toString("latin1"), followLastLink, (place) => {
      if (!place.startsWith(this.#root) && !this.#approach.has(place)) throw new Error(OUTSIDE);
    });
    // The root itself counts as outside, so that it cannot be removed or moved.
    if (!real.replace(/\/+$/, "").startsWith(this.#root)) throw new Error(OUTSIDE);
    return bytesOf(real);
  }
}

/** Resolves an absolute path one name at a time, as the system does. `onStep` hears of each place before it is read. */
function follow(path: string, followLastLink: boolean, onStep: (place: string) => unknown): string {
  const names = path.split("/");
  let [current, links, endsInSlash] = ["", 0, false];
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    endsInSlash = name === "";
    if (name === "..") current = current.slice(0, Math.max(0, current.lastIndexOf("/")));
    if (name === "" || name === "." || name === "..") continue;

    const place = `${current}/${name}`;
    onStep(place);
    const stats = statEntry(bytesOf(place));
    // A trailing slash leaves an empty name behind, and makes the system follow a link whatever the call.
    if (stats?.isSymbolicLink() && (followLastLink || names.length > 0)) {
      if (++links > MAX_LINKS) throw new Error("too many symbolic links");
      const target = readlinkSync(bytesOf(place), "latin1");
      if (target.startsWith("/")) current = "";
      names.unshift(...target.split("/"));
    } else {
      if (!stats?.isDirectory() && names.some(Boolean))
        throw new Error("a folder in the path does not exist");
      current = place;
    }
  }
  return endsInSlash ? `${current}/` : current;
}

function bytesOf(path: string): Buffer {
  return Buffer.from(path, "latin1");
}
