import { readFileSync } from "node:fs";
import { CodeObjectError, escapeText, type Image, readImage } from "@gpu/codeobject";
import { LoaderError } from "./errors.ts";

/** A file's path, its bytes, or an image that has been read already. */
export type ImageSource = string | URL | Uint8Array | Image;

const FILE_PROBLEMS: Readonly<Record<string, string>> = {
  ENOENT: "no such file",
  EISDIR: "it is a folder",
  EACCES: "permission denied",
};

/** The executable images in `source`: one, unless it is a container. */
export async function readImages(source: ImageSource): Promise<Image[]> {
  const isPath = typeof source === "string" || source instanceof URL;
  if (!isPath && !(source instanceof Uint8Array)) return [source];
  try {
    return await imagesIn(isPath ? readFileSync(source) : source);
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const problem = cause instanceof CodeObjectError ? message : (FILE_PROBLEMS[code] ?? message);
    throw new LoaderError("BAD_IMAGE", isPath ? `${escapeText(String(source))}: ${problem}` : problem, {
      cause,
    });
  }
}

async function imagesIn(bytes: Uint8Array): Promise<Image[]> {
  try {
    return [readImage(bytes)];
  } catch (error) {
    const code = error instanceof CodeObjectError ? error.code : undefined;
    if (code !== "CONTAINER" && code !== "HOST_EXECUTABLE") throw error;
    const { loadableImages } = await import("@gpu/codeobject/containers");
    return loadableImages(bytes);
  }
}
