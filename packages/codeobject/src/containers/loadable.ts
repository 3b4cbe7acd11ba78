import { ET } from "../elf/constants.ts";
import { CodeObjectError } from "../error.ts";
import { identify } from "../identify.ts";
import { type Image, readImage, refusal } from "../image.ts";
import { Reader, type Source } from "../reader.ts";
import type { Found } from "./found.ts";
import { findImages } from "./search.ts";

function describe(found: Found): string {
  if (found.format === "unsupported") return `code that cannot be read (${found.reason})`;
  const what = "image" in found ? "an unlinked object" : found.format;
  return found.target === undefined ? what : `${what} for ${found.target}`;
}

/**
 * The linked images in a file, which may be one image or any container; `bestMatch` picks among them.
 * Never empty: it throws an error that says what the file holds instead.
 */
export async function loadableImages(input: Uint8Array | Source): Promise<Image[]> {
  const file = Reader.of(input);
  const kind = identify(file);
  if (kind === "amdgpu" || kind === "cubin") return [readImage(file.bytes(0, file.size, "image"))];

  const images: Image[] = [];
  const others = new Set<string>();
  for await (const found of findImages(input)) {
    if ("image" in found && found.image.elf.type !== ET.REL) images.push(found.image);
    else others.add(describe(found));
  }
  if (images.length > 0) return images;

  const error = refusal(file, kind);
  if (error.code !== "CONTAINER") throw error;
  const contents = others.size === 0 ? "" : `, only ${[...others].join(", ")}`;
  throw new CodeObjectError(error.code, `this ${kind} holds no GPU executable${contents}`, error);
}
