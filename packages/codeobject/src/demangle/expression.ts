import { BINARY_OPERATORS, LITERAL_SUFFIXES, NAMED_CASTS, PREFIX_OPERATORS } from "./codes.ts";
import { giveUp } from "./cursor.ts";
import { DIGITS, type State } from "./state.ts";
import { list, type Node, scoped, sequence } from "./tree.ts";

/** The rest of the grammar, which expressions contain and are contained in. */
export interface Grammar {
  type(): Node;
  encoding(): Node;
  /** Adds to `name` the template arguments that follow, if any do. */
  withArguments(name: Node): Node;
}

/** `looseness` decides where an operand needs parentheses. */
interface Expression {
  readonly node: Node;
  readonly looseness: number;
}

const PRIMARY = 0;
const UNARY = 1;
const FIRST_BINARY = 2;
const CONDITIONAL = FIRST_BINARY + BINARY_OPERATORS.length;

const primary = (...items: Node[]): Expression => ({ node: sequence(...items), looseness: PRIMARY });
const unary = (...items: Node[]): Expression => ({ node: sequence(...items), looseness: UNARY });

/** The expressions that turn up in the signatures of templates: mostly conditions for `enable_if`. */
export class ExpressionParser {
  readonly #in: State;
  readonly #grammar: Grammar;

  constructor(state: State, grammar: Grammar) {
    this.#in = state;
    this.#grammar = grammar;
  }

  expression(): Node {
    return this.#operand(CONDITIONAL);
  }

  literal(): Node {
    const input = this.#in;
    input.expect("L");
    const literal = input.eat("_Z") ? this.#grammar.encoding() : this.#value();
    input.expect("E");
    return literal;
  }

  #value(): Node {
    const input = this.#in;
    if (input.eat("b0")) return "false";
    if (input.eat("b1")) return "true";
    if (input.match(/Dn0?/y)) return "nullptr";
    // Floating-point values are mangled as their bits.
    if (input.sees(/[fde]/y)) giveUp();
    const suffix = input.lookUp(LITERAL_SUFFIXES, 1);
    const cast = suffix === undefined ? sequence("(", this.#grammar.type(), ")") : "";
    return sequence(cast, input.match(/n?\d+/y).replace("n", "-") || giveUp(), suffix ?? "");
  }

  #operand(maxLooseness: number): Node {
    const { node, looseness } = this.#in.nested(() => this.#parse());
    return looseness > maxLooseness ? sequence("(", node, ")") : node;
  }

  #operands(): Node {
    return list(this.#in.until("E", () => this.expression()));
  }

  #parse(): Expression {
    const input = this.#in;
    const type = () => this.#grammar.type();
    if (input.peek() === "L") return primary(this.literal());
    if (input.peek() === "T") return primary(input.templateParameter());
    if (input.sees(/\d|sr/y)) return primary(this.#unresolvedName());
    if (input.match(/fp[rVK]*|fL\d+p[rVK]*/y))
      return primary("fp", (input.match(/\d*_/y) || giveUp()).slice(0, -1));
    if (input.eat("sp")) return primary({ kind: "expansion", pattern: this.expression() });
    if (input.eat("sZ")) return primary("sizeof...(", { kind: "expansion", pattern: this.expression() }, ")");
    if (input.eat("st")) return unary("sizeof (", type(), ")");
    if (input.eat("sz")) return unary("sizeof (", this.expression(), ")");
    if (input.eat("at")) return unary("alignof (", type(), ")");
    if (input.eat("cl")) return primary(this.#operand(PRIMARY), "(", this.#operands(), ")");
    if (input.eat("tl")) return primary(type(), "{", this.#operands(), "}");
    if (input.eat("il")) return primary("{", this.#operands(), "}");
    if (input.eat("dt")) return primary(this.#operand(PRIMARY), ".", this.expression());
    if (input.eat("pt")) return primary(this.#operand(PRIMARY), "->", this.expression());
    if (input.eat("ix")) return primary(this.#operand(PRIMARY), "[", this.expression(), "]");
    if (input.eat("cv"))
      return unary("(", type(), ")(", input.eat("_") ? this.#operands() : this.expression(), ")");
    if (input.eat("qu")) {
      const node = sequence(
        this.#operand(CONDITIONAL - 1),
        " ? ",
        this.expression(),
        " : ",
        this.expression(),
      );
      return { node, looseness: CONDITIONAL };
    }
    const cast = input.lookUp(NAMED_CASTS, 2);
    if (cast) return primary(cast, "<", type(), ">(", this.expression(), ")");
    const prefix = input.lookUp(PREFIX_OPERATORS, 2);
    return prefix ? unary(prefix, this.#operand(PRIMARY)) : this.#binary();
  }

  #binary(): Expression {
    for (const [level, operators] of BINARY_OPERATORS.entries()) {
      const operator = this.#in.lookUp(operators, 2);
      if (!operator) continue;
      const looseness = FIRST_BINARY + level;
      const node = sequence(this.#operand(looseness), ` ${operator} `, this.#operand(looseness - 1));
      // Among template arguments, a bare `>` would seem to close them.
      return /^>>?$/.test(operator) ? primary("(", node, ")") : { node, looseness };
    }
    return giveUp();
  }

  #unresolvedName(): Node {
    const input = this.#in;
    const simpleId = () => this.#grammar.withArguments(input.sourceName());
    if (!input.eat("sr")) return simpleId();

    const hasLevels = input.eat("N") || input.sees(DIGITS);
    let scope = input.sees(DIGITS) ? undefined : this.#grammar.type();
    while (hasLevels && !input.eat("E")) scope = scoped(scope, simpleId());
    return scoped(scope, simpleId());
  }
}
