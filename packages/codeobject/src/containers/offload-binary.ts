// LLVM's offload binaries: https://clang.llvm.org/docs/OffloadingDesign.html
import { corrupt, overLimit, unsupported } from "../error.ts";
import { Budget, limits } from "../limits.ts";
import type { Reader } from "../reader.ts";
import { type Contents, inFileOrder, type Part } from "./part.ts";

const HEADER_SIZE = 32;
const ENTRY_SIZE = 40;

/** The two strings that we want of an entry are short. */
const MAX_LABEL_BYTES = 1024;

function readEntry(binary: Reader, entry: Reader, stringEntrySize: number, mapBytes: Budget): Part {
  const count = entry.size64(16, "NumStrings");
  mapBytes.spend(count * stringEntrySize, entry.place(16, "NumStrings"));
  const strings = binary.load(entry.size64(8, "StringOffset"), count * stringEntrySize, "string map");
  const lookUp = (key: string) => {
    for (let at = 0; at < strings.size; at += stringEntrySize) {
      if (!binary.matches(strings.size64(at, "KeyOffset"), `${key}\0`)) continue;
      return binary.cString(strings.size64(at + 8, "ValueOffset"), key, MAX_LABEL_BYTES);
    }
    return undefined;
  };

  const arch = lookUp("arch");
  return {
    name: [lookUp("triple"), arch].filter(Boolean).join("-") || "image",
    data: binary.slice(entry.size64(24, "ImageOffset"), entry.size64(32, "ImageSize"), "offload image"),
    target: arch && arch !== "generic" ? arch : undefined,
  };
}

export function readOffloadBinary(file: Reader): Contents {
  const header = file.load(0, HEADER_SIZE, "offload binary header");
  const version = header.u32(4, "Version");
  if (version < 1 || version > 2)
    throw unsupported(header.place(4, "Version"), `offload binary version ${version}`);
  const size = header.size64(8, "Size");
  if (size < HEADER_SIZE) throw corrupt(header.place(8, "Size"), "is less than the header's");
  const binary = file.slice(0, size, "offload binary");

  // Version 2 allows many entries, and gives each string's length after its offsets.
  const [count, stringEntrySize] = version === 1 ? [1, 16] : [header.size64(24, "EntriesCount"), 24];
  if (count > limits.parts) throw overLimit(header.place(24, "EntriesCount"), `${limits.parts} entries`);
  const entries = binary.load(header.size64(16, "EntryOffset"), count * ENTRY_SIZE, "offload entries");
  const mapBytes = new Budget(size, "bytes of string maps");
  const parts = Array.from({ length: count }, (_, index) =>
    readEntry(binary, entries.from(index * ENTRY_SIZE, "offload entry"), stringEntrySize, mapBytes),
  );
  return { size, parts: inFileOrder(parts.filter(({ data }) => data.size > 0)) };
}
