import { corrupt } from "../error.ts";
import { alignUp, type Reader } from "../reader.ts";
import type { Part } from "./part.ts";

const MAGIC_SIZE = 8;
const HEADER_SIZE = 60;
const MAX_PATH_BYTES = 4096;
const SYMBOL_INDEX = /^(\/|\/SYM64\/|__\.SYMDEF.*)$/;

/** GNU keeps long names in the member `//`, each ending with a slash and a newline. */
function longName(names: Reader, offset: number): string {
  const rest = names.from(offset, "long member name");
  const [line = ""] = rest
    .text(0, Math.min(rest.size, MAX_PATH_BYTES), "long member name")
    .split(/[\n\0]/, 1);
  return line;
}

/** The members of a static archive, in GNU's or BSD's dialect. */
export function* readArchive(file: Reader): Generator<Part> {
  let longNames = file.slice(0, 0, "long member names");
  for (let at = MAGIC_SIZE; at < file.size; ) {
    const header = file.load(at, HEADER_SIZE, "archive member header");
    const digits = header.text(48, 10, "ar_size").trim();
    if (!header.matches(58, "`\n")) throw corrupt(header.place(58, "ar_fmag"), "is wrong");
    if (!/^\d+$/.test(digits)) throw corrupt(header.place(48, "ar_size"), "is not a number");
    let data = file.slice(at + HEADER_SIZE, Number(digits), "archive member");
    at = alignUp(at + HEADER_SIZE + data.size, 2);

    let name = header.text(0, 16, "ar_name").trimEnd();
    if (name === "//") {
      longNames = data;
      continue;
    }
    if (/^\/\d+$/.test(name)) {
      name = longName(longNames, Number(name.slice(1)));
    } else if (/^#1\/\d+$/.test(name)) {
      // BSD puts a long name in front of the member's data.
      const length = Number(name.slice(3));
      name = data.text(0, length, "member name").replaceAll("\0", "");
      data = data.from(length, "archive member");
    }
    if (!SYMBOL_INDEX.test(name)) yield { name: name.replace(/\/$/, ""), data, incidental: true };
  }
}
