import { accessSync, constants, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Finding, ok, problem } from "./finding.ts";

/** The display and accelerator classes of PCI. */
const GPU_CLASS = /^0x(03|12)/;

const list = (folder: string) =>
  existsSync(folder)
    ? readdirSync(folder)
        .sort()
        .map((name) => join(folder, name))
    : [];
const read = (path: string) => (existsSync(path) ? readFileSync(path, "utf8") : "");

/** `groups` is the text of `/etc/group`. */
export function remedyForAccess(
  path: string,
  { gid, mode }: { gid: number; mode: number },
  groups: string,
): string {
  const groupMayUseIt = (mode & 0o060) === 0o060 && gid !== 0;
  if (!groupMayUseIt) return `Add a udev rule that opens it to a group, or run: sudo chmod a+rw ${path}`;
  const group = new RegExp(`^([^:\\n]+):[^:\\n]*:${gid}:`, "m").exec(groups)?.[1];
  if (!group) return `Join its group, ${gid}; for a container, pass --group-add ${gid}`;
  return `Run: sudo usermod -aG ${group} $USER, and log in again`;
}

/** What the kernel shows of a machine's GPUs, whether or not a driver works. */
export class Machine {
  readonly #root: string;

  constructor(root = "/") {
    this.#root = root;
  }

  /** `vendor` is a PCI id, such as `0x10de`. */
  hasGpuOf(vendor: string): boolean {
    return list(join(this.#root, "sys/bus/pci/devices")).some(
      (device) =>
        read(join(device, "vendor")).trim() === vendor && GPU_CLASS.test(read(join(device, "class"))),
    );
  }

  /** `pattern` is for the path below `/dev`. */
  deviceFiles(pattern: RegExp): string[] {
    const dev = join(this.#root, "dev");
    return [...list(dev), ...list(join(dev, "dri"))].filter((path) =>
      pattern.test(path.slice(dev.length + 1)),
    );
  }

  checkAccess(path: string): Finding {
    try {
      accessSync(path, constants.R_OK | constants.W_OK);
      return ok(path, "can be read and written");
    } catch {
      return problem(
        path,
        "you may not read and write it",
        remedyForAccess(path, statSync(path), read(join(this.#root, "etc/group"))),
      );
    }
  }
}
