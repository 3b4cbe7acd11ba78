import { fileURLToPath } from "node:url";

/** The path of a file in this package's `images` folder. */
export function shippedImage(name: string): string {
  return fileURLToPath(new URL(`../images/${name}.hsaco`, import.meta.url));
}
