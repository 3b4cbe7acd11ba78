import { alignUp, type Reader } from "../reader.ts";

export interface Note {
  readonly owner: string;
  readonly type: number;
  readonly contents: Reader;
}

const HEADER_SIZE = 12;

/** GPU images pad notes to 4 bytes, although they are 64-bit files. */
export function* readNotes(area: Reader): Generator<Note> {
  const notes = area.load(0, area.size, "notes");
  for (let at = 0; at + HEADER_SIZE <= notes.size; ) {
    const ownerSize = notes.u32(at, "n_namesz");
    const size = notes.u32(at + 4, "n_descsz");
    const start = alignUp(at + HEADER_SIZE + ownerSize, 4);
    yield {
      owner: ownerSize === 0 ? "" : notes.text(at + HEADER_SIZE, ownerSize - 1, "note owner"),
      type: notes.u32(at + 8, "n_type"),
      contents: notes.slice(start, size, "note contents"),
    };
    at = alignUp(start + size, 4);
  }
}
