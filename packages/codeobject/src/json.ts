// The one reader for the JSON files that users keep: saved reports and test manifests.
import stripJsonComments from "strip-json-comments";
import { CodeObjectError } from "./error.ts";

/** JSON starts with ASCII, so without a byte order mark the place of a zero byte shows UTF-16. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0 || (first === 0xfe && second === 0xff)) return "UTF-16BE";
  return second === 0 || (first === 0xff && second === 0xfe) ? "UTF-16LE" : "UTF-8";
}

const invalid = (problem: string, offset = 0) =>
  new CodeObjectError("CORRUPT", `the document ${problem}`, { offset, field: "the document" });

/** Reads a file that users edit, in UTF-8 or UTF-16. Bytes that are not valid text are a `CodeObjectError`. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw error instanceof TypeError ? invalid(`is not valid ${encoding} text; save it as UTF-8`) : error;
  }
}

/** Comments and trailing commas become blanks, which keeps the positions in errors true. */
function parseEdited(text: string): unknown {
  try {
    return JSON.parse(stripJsonComments(text, { trailingCommas: true }).trimEnd());
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error);
    const position = /position (\d+)/.exec(detail)?.[1];
    const line = position && ` in line ${text.slice(0, Number(position)).split("\n").length}`;
    throw invalid(`is not valid JSON${line ?? ""} (${detail})`, Number(position ?? 0));
  }
}

/**
 * Parses JSON as editors and shells save it: in UTF-8 or UTF-16, with or without a byte order mark, comments and
 * trailing commas. Anything else is a `CodeObjectError`, including bytes that are not valid text.
 */
export function parseJson(bytes: Uint8Array): unknown {
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch {
    // Stripping comments is slow on a large report, so it is left for the files that need it.
    return parseEdited(text);
  }
}

/** Whether a file that starts with these bytes is a JSON object or list. They may end within a character. */
export const looksLikeJson = (head: Uint8Array): boolean =>
  /^\s*[{[]/.test(stripJsonComments(new TextDecoder(encodingOf(head)).decode(head)));
