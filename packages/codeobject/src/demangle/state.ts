import { STD_ABBREVIATIONS } from "./codes.ts";
import { Cursor, giveUp } from "./cursor.ts";
import { type Node, scoped } from "./tree.ts";

export const DIGITS = /\d+/y;

/** The cursor, and the earlier parts of a name that later parts can refer back to. */
export class State extends Cursor {
  readonly #substitutions: Node[] = [];
  /** What `T_`, `T0_` and so on stand for: the last template arguments of the function's name. */
  templateArguments: readonly Node[] = [];
  /** In a lambda's parameters, a template parameter is an `auto`. */
  inLambda = false;

  remember(node: Node): Node {
    this.#substitutions.push(node);
    return node;
  }

  substitution(): Node {
    const abbreviation = this.lookUp(STD_ABBREVIATIONS, 2);
    if (abbreviation) return scoped("std", abbreviation);
    this.expect("S");
    return this.#substitutions[this.#index(/[0-9A-Z]+/y, 36)] ?? giveUp();
  }

  templateParameter(): Node {
    this.expect("T");
    const index = this.#index(DIGITS, 10);
    if (this.inLambda) return "auto";
    const argument = this.templateArguments[index] ?? giveUp();
    return typeof argument !== "string" && argument.kind === "list"
      ? { ...argument, kind: "pack" }
      : argument;
  }

  sourceName(): string {
    const name = this.take(Number(this.match(DIGITS)) || giveUp());
    return name.startsWith("_GLOBAL__N") ? "(anonymous namespace)" : name;
  }

  qualifiers(): string {
    const [restricted, volatile, constant] = [this.eat("r"), this.eat("V"), this.eat("K")];
    return (constant ? " const" : "") + (volatile ? " volatile" : "") + (restricted ? " restrict" : "");
  }

  /** `_` is 0, `0_` is 1, and so on. */
  #index(digits: RegExp, radix: number): number {
    const text = this.match(digits);
    this.expect("_");
    return text === "" ? 0 : Number.parseInt(text, radix) + 1;
  }
}
