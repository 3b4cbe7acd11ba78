/** Each lane makes at most one piece in a page, and a span of one address may make a second. */
const MOST_PIECES = 2 * 64;

/** The ranges of one page that an access touches. They are dealt with together, so that the page is looked up once. */
export class Pieces {
  count = 0;
  /** Every offset at which a piece starts or ends, ORed together. */
  edges = 0;
  /** Where the last one ends. */
  reach = 0;
  readonly froms = new Int32Array(MOST_PIECES);
  readonly tos = new Int32Array(MOST_PIECES);
  readonly entries = new Int32Array(MOST_PIECES);

  add(from: number, to: number, entry: number): void {
    const piece = this.count++;
    this.edges |= from | to;
    this.reach = to;
    this.froms[piece] = from;
    this.tos[piece] = to;
    this.entries[piece] = entry;
  }

  clear(): void {
    this.count = this.edges = this.reach = 0;
  }
}
