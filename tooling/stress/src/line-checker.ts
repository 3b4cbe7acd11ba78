import { excerpt } from "./child.ts";

/** Holds output to what the `lines` mode of abuse.c prints: each line exactly once and whole, in any order. */
export class LineChecker {
  readonly #first: number;
  readonly #seen: Uint8Array;
  #partial = "";
  #arrived = 0;
  #wrong = 0;
  #firstProblem = "";

  constructor(first: number, count: number) {
    this.#first = first;
    this.#seen = new Uint8Array(count);
  }

  add(text: string): void {
    const lines = (this.#partial + text).split("\n");
    this.#partial = lines.pop() ?? "";
    for (const line of lines) this.#check(line);
  }

  /** Call it at the end of the output. */
  get problem(): string | undefined {
    if (this.#wrong > 0) return `${this.#wrong} wrong lines; the first ${this.#firstProblem}`;
    if (this.#partial) return `the last line is cut short: ${excerpt(this.#partial)}`;
    const missing = this.#seen.length - this.#arrived;
    return missing > 0
      ? `${missing} lines are missing, from ${this.#first + this.#seen.indexOf(0)}`
      : undefined;
  }

  #check(line: string): void {
    const number = Number.parseInt(line, 10);
    const seen = this.#seen[number - this.#first];
    if (seen === 0 && line === lineOf(number)) {
      this.#seen[number - this.#first] = 1;
      this.#arrived++;
    } else if (this.#wrong++ === 0) {
      const repeated = seen === 1 && line === lineOf(number);
      this.#firstProblem = `${repeated ? "came twice" : "was never printed"}: ${excerpt(line)}`;
    }
  }
}

function lineOf(number: number): string {
  return `${number} ${String.fromCharCode(97 + (number % 26)).repeat(number % 61 ? number % 7 : 70)}`;
}
