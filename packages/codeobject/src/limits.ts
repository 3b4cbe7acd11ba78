const MiB = 2 ** 20;

/** What a file may ask of the reader. Going past one is a `LIMIT_EXCEEDED` error. */
export const limits = Object.freeze({
  /** Bytes held in one piece: an image, a table, or what one compressed stream expands to. */
  pieceBytes: 4096 * MiB - 1,
  /** Sections, symbols or relocations in one ELF table. */
  tableEntries: 2 ** 22,
  /** Bytes in one name. */
  nameBytes: 1 * MiB,
  /** Bytes of kernel metadata in one image. */
  metadataBytes: 256 * MiB,
  /** Containers within containers, and collections within collections in metadata. */
  depth: 16,
});
