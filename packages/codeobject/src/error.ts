import { escapeText } from "./text.ts";

/** The stable name of each way in which a file can be refused. */
export type CodeObjectErrorCode =
  // The file is damaged, or beyond this package.
  | "EMPTY_FILE"
  | "TRUNCATED"
  | "CORRUPT"
  | "LIMIT_EXCEEDED"
  | "UNSUPPORTED"
  | "UNKNOWN_FORMAT"
  // The file is sound, but is not an image that a device can load.
  | "HOST_EXECUTABLE"
  | "UNLINKED_OBJECT"
  | "BITCODE"
  | "PTX"
  | "CONTAINER";

/** Where in a file something is wrong. */
export interface Place {
  /** Bytes from the start of the file or, inside compressed data, from the start of what it expands to. */
  readonly offset: number;
  /** What was being read, in the format's own words. */
  readonly field: string;
}

/** The only error that reading throws, whatever the bytes. Its message is safe to print. */
export class CodeObjectError extends Error implements Place {
  override readonly name = "CodeObjectError";
  readonly code: CodeObjectErrorCode;
  readonly offset: number;
  readonly field: string;

  constructor(code: CodeObjectErrorCode, message: string, place: Place = { offset: 0, field: "magic" }) {
    super(escapeText(message));
    this.code = code;
    this.offset = place.offset;
    this.field = place.field;
  }
}

export const hex = (value: number | bigint): string => `0x${value.toString(16)}`;

const describe = (place: Place) => `${place.field} at offset ${hex(place.offset)}`;

export function truncated(place: Place, problem: string): CodeObjectError {
  return new CodeObjectError("TRUNCATED", `truncated or corrupt: ${describe(place)} ${problem}`, place);
}

export function corrupt(place: Place, problem: string): CodeObjectError {
  return new CodeObjectError("CORRUPT", `corrupt: ${describe(place)} ${problem}`, place);
}

export function overLimit(place: Place, limit: string): CodeObjectError {
  return new CodeObjectError("LIMIT_EXCEEDED", `${describe(place)} exceeds the limit of ${limit}`, place);
}

export function unsupported(place: Place, what: string): CodeObjectError {
  return new CodeObjectError("UNSUPPORTED", `${what} is not supported (${describe(place)})`, place);
}
