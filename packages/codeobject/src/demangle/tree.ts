import { giveUp, MAX_DEPTH } from "./cursor.ts";

/** A parsed name or type. Substitutions share nodes, so it stays small even if its text would not. */
export type Node =
  | string
  | { readonly kind: "sequence"; readonly items: readonly Node[] }
  /** Items between commas. */
  | { readonly kind: "list"; readonly items: readonly Node[] }
  /** A template parameter that stands for several arguments, one in each round of an expansion. */
  | { readonly kind: "pack"; readonly items: readonly Node[] }
  | { readonly kind: "expansion"; readonly pattern: Node }
  | { readonly kind: "scoped"; readonly scope: Node; readonly name: Node }
  /** A name with template arguments or an ABI tag. */
  | { readonly kind: "suffixed"; readonly name: Node; readonly suffix: Node }
  | { readonly kind: "qualified"; readonly type: Node; readonly qualifiers: string }
  | { readonly kind: "pointer"; readonly type: Node; readonly sigil: "*" | "&" | "&&"; readonly owner?: Node }
  | { readonly kind: "array"; readonly type: Node; readonly length: Node }
  /** `signature` is the parameters in their parentheses, and any qualifiers. */
  | { readonly kind: "function"; readonly type: Node; readonly signature: Node; readonly name?: Node };

export const sequence = (...items: Node[]): Node => ({ kind: "sequence", items });
export const list = (items: readonly Node[]): Node => ({ kind: "list", items });
export const scoped = (scope: Node | undefined, name: Node): Node =>
  scope === undefined ? name : { kind: "scoped", scope, name };

/** C++ writes a type around what it declares: `int (*` and `)[3]`. */
type Halves = readonly [left: string, right: string];

/** A short name can stand for exponentially much text. */
const MAX_STEPS_PER_CHARACTER = 16;
const MAX_TEXT_PER_CHARACTER = 256;

class Printer {
  readonly #maxText: number;
  readonly #printed = new Map<Node, Halves>();
  #stepsLeft: number;
  #depth = 0;
  #round: { index: number; count: number | undefined } | undefined;

  constructor(mangledLength: number) {
    this.#maxText = mangledLength * MAX_TEXT_PER_CHARACTER;
    this.#stepsLeft = mangledLength * MAX_STEPS_PER_CHARACTER;
  }

  text(node: Node): string {
    const [left, right] = this.#halves(node);
    if (left.length + right.length > this.#maxText) giveUp();
    return left + right;
  }

  #halves(node: Node): Halves {
    if (--this.#stepsLeft < 0 || ++this.#depth > MAX_DEPTH * 2) giveUp();
    const round = this.#round;
    const resolved = this.#resolve(node);
    if (resolved !== node) this.#round = undefined;
    // Only within an expansion can a node's text vary.
    const memo = this.#round || typeof resolved === "string" ? undefined : this.#printed;
    const halves = memo?.get(resolved) ?? this.#print(resolved);
    memo?.set(resolved, halves);
    this.#round = round;
    this.#depth--;
    return halves;
  }

  /** Within an expansion, a pack is its item for this round. */
  #resolve(node: Node): Node {
    if (typeof node === "string" || node.kind !== "pack" || !this.#round) return node;
    this.#round.count ??= node.items.length;
    return node.items[this.#round.index] ?? "";
  }

  #join(items: readonly Node[], separator: string): string {
    let joined = "";
    for (const item of items) {
      const text = this.text(item);
      joined += joined && text ? separator + text : text;
      if (joined.length > this.#maxText) giveUp();
    }
    return joined;
  }

  #expand(pattern: Node): string {
    const outer = this.#round;
    const round: { index: number; count: number | undefined } = { index: 0, count: undefined };
    this.#round = round;
    const texts = [this.text(pattern)];
    while (++round.index < (round.count ?? 0)) texts.push(this.text(pattern));
    this.#round = outer;
    return round.count === undefined ? `${texts[0]}...` : this.#join(texts.slice(0, round.count), ", ");
  }

  #pointer(node: Extract<Node, { kind: "pointer" }>): Halves {
    const type = this.#resolve(node.type);
    const kind = typeof type === "string" ? undefined : type.kind;
    // A reference to a reference collapses.
    if (typeof type !== "string" && type.kind === "pointer" && type.sigil !== "*" && node.sigil !== "*") {
      return this.#halves(node.sigil === "&" ? { ...type, sigil: "&" } : type);
    }
    const [left, right] = this.#halves(type);
    const sigil = node.owner === undefined ? node.sigil : `${this.text(node.owner)}::*`;
    if (right.startsWith(" [")) return [`${left} (${sigil}`, `)${right}`];
    if (kind === "function") return [`${left}(${sigil}`, `)${right}`];
    return [left + (node.owner === undefined ? "" : " ") + sigil, right];
  }

  #print(node: Node): Halves {
    if (typeof node === "string") return [node, ""];
    switch (node.kind) {
      case "sequence":
        return [this.#join(node.items, ""), ""];
      case "list":
      case "pack":
        return [this.#join(node.items, ", "), ""];
      case "expansion":
        return [this.#expand(node.pattern), ""];
      case "scoped":
        return [`${this.text(node.scope)}::${this.text(node.name)}`, ""];
      case "suffixed":
        return [this.text(node.name) + this.text(node.suffix), ""];
      case "pointer":
        return this.#pointer(node);
      case "qualified": {
        const [left, right] = this.#halves(node.type);
        return [left + node.qualifiers, right];
      }
      case "array": {
        const [left, right] = this.#halves(node.type);
        return [left, ` [${this.text(node.length)}]${right.replace(/^ \[/, "[")}`];
      }
      case "function": {
        const [left, right] = this.#halves(node.type);
        const signature = this.text(node.signature) + right;
        if (node.name === undefined) return [`${left} `, signature];
        return [left + (left && !right ? " " : "") + this.text(node.name) + signature, ""];
      }
    }
  }
}

export const print = (node: Node, mangledLength: number): string => new Printer(mangledLength).text(node);
