import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The path of a file or folder that this package ships in `share`. The command's bundle has a copy at the same place. */
export function shippedPath(...parts: string[]): string {
  return join(fileURLToPath(new URL("../share", import.meta.url)), ...parts);
}
