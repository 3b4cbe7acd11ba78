/** The name is malformed, too involved, or uses a part of the grammar that we leave out. */
export class CannotDemangle extends Error {}

export function giveUp(): never {
  throw new CannotDemangle();
}

/** Far more than real names nest, and far less than the call stack holds. */
export const MAX_DEPTH = 256;

export class Cursor {
  readonly #text: string;
  #at = 0;
  #depth = 0;

  constructor(text: string) {
    this.#text = text;
  }

  get rest(): string {
    return this.#text.slice(this.#at);
  }

  peek(length = 1): string {
    return this.#text.slice(this.#at, this.#at + length);
  }

  take(length: number): string {
    const text = this.peek(length);
    if (text.length < length) giveUp();
    this.#at += length;
    return text;
  }

  eat(text: string): boolean {
    const present = this.#text.startsWith(text, this.#at);
    if (present) this.#at += text.length;
    return present;
  }

  expect(text: string): void {
    if (!this.eat(text)) giveUp();
  }

  /** Whether the sticky `pattern` matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  /** Takes what the sticky `pattern` matches here, which may be nothing. */
  match(pattern: RegExp): string {
    return this.sees(pattern) ? this.take(pattern.lastIndex - this.#at) : "";
  }

  /** Takes the code that comes next, if `table` has it, and returns its entry. */
  lookUp<Entry>(table: ReadonlyMap<string, Entry>, length: number): Entry | undefined {
    const entry = table.get(this.peek(length));
    if (entry !== undefined) this.#at += length;
    return entry;
  }

  /** Parses items until `end`, which it takes too. */
  until<Item>(end: string, parse: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.eat(end)) items.push(parse());
    return items;
  }

  /** Every recursive rule goes through here. */
  nested<Result>(parse: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) giveUp();
    const result = parse();
    this.#depth--;
    return result;
  }
}
