/** The ranges of the program's own memory that kernels may touch. One thread changes the table, and any reads it. */

const CAPACITY = 2 ** 16;

/** Row 0 is no range: its `start` counts the rows that have ever been used. */
const Column = { start: 0, end: 1, isWritable: 2, count: 3 } as const;

export class LockTable {
  readonly buffer: SharedArrayBuffer;
  readonly #cells: Float64Array;
  readonly #freeRows: number[] = [];
  /** The lanes of a wave nearly always touch the same range. */
  #recentRow = 1;

  constructor(buffer = new SharedArrayBuffer(8 * Column.count * (CAPACITY + 1))) {
    this.buffer = buffer;
    this.#cells = new Float64Array(buffer);
  }

  /** Returns the range's row, or nothing if the table is full. */
  add(start: number, end: number, isWritable: boolean): number | undefined {
    const row = this.#freeRows.pop() ?? this.#usedRows + 1;
    if (row > CAPACITY) return undefined;
    this.#set(row, Column.start, start);
    this.#set(row, Column.isWritable, Number(isWritable));
    // A row whose end is 0 holds nothing, so that is written last.
    this.#set(row, Column.end, end);
    this.#set(0, Column.start, Math.max(row, this.#usedRows));
    return row;
  }

  remove(row: number): void {
    this.#set(row, Column.end, 0);
    this.#freeRows.push(row);
  }

  permits(address: number, size: number, isWrite: boolean): boolean {
    if (this.#rowPermits(this.#recentRow, address, size, isWrite)) return true;
    for (let row = this.#usedRows; row > 0; row--) {
      if (!this.#rowPermits(row, address, size, isWrite)) continue;
      this.#recentRow = row;
      return true;
    }
    return false;
  }

  get #usedRows(): number {
    return this.#get(0, Column.start);
  }

  #rowPermits(row: number, address: number, size: number, isWrite: boolean): boolean {
    const isInside = address + size <= this.#get(row, Column.end) && address >= this.#get(row, Column.start);
    return isInside && (!isWrite || this.#get(row, Column.isWritable) === 1);
  }

  #get(row: number, column: number): number {
    return this.#cells[row * Column.count + column] as number;
  }

  #set(row: number, column: number, value: number): void {
    this.#cells[row * Column.count + column] = value;
  }
}
