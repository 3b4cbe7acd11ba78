// The grammar is that of https://itanium-cxx-abi.github.io/cxx-abi/abi.html#mangling
import { BUILTIN_TYPES, OPERATOR_NAMES, TYPE_SPECIALS } from "./codes.ts";
import { giveUp } from "./cursor.ts";
import { ExpressionParser, type Grammar } from "./expression.ts";
import { DIGITS, type State } from "./state.ts";
import { list, type Node, scoped, sequence } from "./tree.ts";

/** What parsing a function's name finds out about the signature that follows. */
interface FunctionTraits {
  /** Only templates have their return type mangled, and constructors and conversions have none. */
  isTemplate: boolean;
  lacksReturnType: boolean;
  qualifiers: string;
}

const SIGILS = new Map([
  ["P", "*"],
  ["R", "&"],
  ["O", "&&"],
] as const);

/** The name of a class, without scope or arguments, which is that of its constructors. */
function baseName(node: Node | undefined): Node {
  let name = node ?? giveUp();
  while (typeof name !== "string" && (name.kind === "scoped" || name.kind === "suffixed")) name = name.name;
  return name;
}

export class Parser implements Grammar {
  readonly #in: State;
  readonly #expressions: ExpressionParser;

  constructor(state: State) {
    this.#in = state;
    this.#expressions = new ExpressionParser(state, this);
  }

  encoding(): Node {
    const input = this.#in;
    const special = input.lookUp(TYPE_SPECIALS, 2);
    if (special) return sequence(special, this.type());
    if (input.eat("GV"))
      return sequence(
        "guard variable for ",
        input.nested(() => this.#name()),
      );
    const thunk = input.match(/Thn?\d+_|Tv(n?\d+_){2}/y);
    if (thunk) {
      const target = input.nested(() => this.encoding());
      return sequence(thunk.startsWith("Th") ? "non-virtual" : "virtual", " thunk to ", target);
    }

    const traits: FunctionTraits = { isTemplate: false, lacksReturnType: false, qualifiers: "" };
    const name = input.nested(() => this.#name(traits));
    if (input.sees(/$|[E.]/y)) return name;
    const type = traits.isTemplate && !traits.lacksReturnType ? this.type() : "";
    return { kind: "function", name, type, signature: sequence(this.#parameters(), traits.qualifiers) };
  }

  type(): Node {
    const input = this.#in;
    const builtin = input.lookUp(BUILTIN_TYPES, 1) ?? input.lookUp(BUILTIN_TYPES, 2);
    if (builtin) return builtin;
    if (input.eat("DF16b")) return "std::bfloat16_t";
    if (input.sees(/DF\d+_/y)) return `_Float${input.match(/DF\d+_/y).slice(2, -1)}`;
    if (!input.sees(/S[^t]/y)) return input.remember(input.nested(() => this.#compoundType()));

    const earlier = input.substitution();
    return input.peek() === "I" ? input.remember(this.withArguments(earlier)) : earlier;
  }

  withArguments(name: Node, traits?: FunctionTraits): Node {
    const input = this.#in;
    if (!input.eat("I")) return name;
    const outer = input.templateArguments;
    const items: Node[] = [];
    while (!input.eat("E")) {
      items.push(this.#templateArgument());
      // A function named within an argument has template parameters of its own.
      input.templateArguments = traits ? items : outer;
    }
    if (traits) traits.isTemplate = true;
    return { kind: "suffixed", name, suffix: sequence("<", list(items), ">") };
  }

  #templateArgument(): Node {
    const input = this.#in;
    return input.nested(() => {
      if (input.peek() === "L") return this.#expressions.literal();
      if (input.eat("J")) return list(input.until("E", () => this.#templateArgument()));
      if (input.eat("X")) return this.#closed(this.#expressions.expression());
      // Clang 18 and later may put the declaration of a value parameter before its argument.
      if (!input.match(/(Tp)?Tn/y)) return this.type();
      this.type();
      return this.#templateArgument();
    });
  }

  #closed(node: Node, end = "E"): Node {
    this.#in.expect(end);
    return node;
  }

  #parameters(): Node {
    const types: Node[] = [];
    while (!this.#in.sees(/$|[RO]?E|\./y)) types.push(this.type());
    return sequence("(", types.length === 1 && types[0] === "void" ? "" : list(types), ")");
  }

  #referenceQualifier(): string {
    if (this.#in.eat("R")) return " &";
    return this.#in.eat("O") ? " &&" : "";
  }

  #compoundType(): Node {
    const input = this.#in;
    if (input.sees(/[rVK]*(Do)?F/y)) return this.#functionType();
    if (input.sees(/[rVK]|U\d/y)) return this.#qualifiedType();
    const sigil = input.lookUp(SIGILS, 1);
    if (sigil) return { kind: "pointer", sigil, type: this.type() };
    if (input.eat("M")) return { kind: "pointer", sigil: "*", owner: this.type(), type: this.type() };
    if (input.eat("A")) return { kind: "array", length: this.#dimension(), type: this.type() };
    if (input.eat("Dv")) {
      const length = this.#dimension();
      return sequence(this.type(), " vector[", length, "]");
    }
    if (input.eat("C")) return sequence(this.type(), " complex");
    if (input.eat("u")) return input.sourceName();
    if (input.eat("Dp")) return { kind: "expansion", pattern: this.type() };
    if (input.sees(/D[tT]/y)) return this.#decltype();
    if (input.peek() !== "T") return this.#name();

    const parameter = input.templateParameter();
    return input.peek() === "I" ? this.withArguments(input.remember(parameter)) : parameter;
  }

  /** A run of qualifiers, such as an address space and `const`, makes only one substitution. */
  #qualifiedType(): Node {
    const input = this.#in;
    let qualifiers = "";
    while (input.sees(/U\d/y) && input.eat("U")) qualifiers = ` ${input.sourceName()}${qualifiers}`;
    return { kind: "qualified", qualifiers: input.qualifiers() + qualifiers, type: this.type() };
  }

  #functionType(): Node {
    const input = this.#in;
    const qualifiers = input.qualifiers();
    const noexcept = input.eat("Do") ? " noexcept" : "";
    input.match(/FY?/y);
    const type = this.type();
    const signature = sequence(this.#parameters(), qualifiers, this.#referenceQualifier(), noexcept);
    return this.#closed({ kind: "function", type, signature });
  }

  #dimension(): Node {
    const input = this.#in;
    return this.#closed(input.sees(/[\d_]/y) ? input.match(DIGITS) : this.#expressions.expression(), "_");
  }

  #decltype(): Node {
    this.#in.take(2);
    return this.#closed(sequence("decltype(", this.#expressions.expression(), ")"));
  }

  #name(traits?: FunctionTraits): Node {
    const input = this.#in;
    if (input.eat("N")) return this.#nestedName(traits);
    if (input.eat("Z")) return this.#localName(traits);
    if (input.sees(/S[^t]/y)) return this.withArguments(input.substitution(), traits);
    const name = this.#unqualifiedName(input.eat("St") ? "std" : undefined, traits);
    return input.peek() === "I" ? this.withArguments(input.remember(name), traits) : name;
  }

  #nestedName(traits?: FunctionTraits): Node {
    const input = this.#in;
    const qualifiers = input.qualifiers() + this.#referenceQualifier();
    if (traits) traits.qualifiers = qualifiers;

    let name: Node | undefined;
    if (input.peek() === "S") name = input.eat("St") ? "std" : input.substitution();
    for (;;) {
      if (input.peek() === "I") name = this.withArguments(name ?? giveUp(), traits);
      else if (input.peek() === "T") name = input.templateParameter();
      else if (input.sees(/D[tT]/y)) name = this.#decltype();
      else name = this.#unqualifiedName(name, traits);
      // The whole name is remembered by the caller, and only if it is a type.
      if (input.eat("E")) return name;
      input.remember(name);
      input.eat("M");
    }
  }

  #localName(traits?: FunctionTraits): Node {
    const input = this.#in;
    const outer = input.templateArguments;
    const scope = this.#closed(this.encoding());
    const name = input.eat("s") ? "string literal" : input.nested(() => this.#name(traits));
    if (!traits) input.templateArguments = outer;
    input.match(/_\d|__\d+_/y);
    return scoped(scope, name);
  }

  #unqualifiedName(scope: Node | undefined, traits?: FunctionTraits): Node {
    const input = this.#in;
    input.eat("L");
    if (traits) {
      traits.isTemplate = false;
      traits.lacksReturnType = input.sees(/C\d|D\d|cv/y);
    }
    let name = this.#identifier(scope);
    while (input.eat("B")) name = { kind: "suffixed", name, suffix: `[abi:${input.sourceName()}]` };
    return scoped(scope, name);
  }

  #identifier(scope: Node | undefined): Node {
    const input = this.#in;
    if (input.sees(DIGITS)) return input.sourceName();
    if (input.match(/C\d/y)) return baseName(scope);
    if (input.match(/D\d/y)) return sequence("~", baseName(scope));
    if (input.eat("cv")) return sequence("operator ", this.type());
    if (input.eat("Ut")) return this.#closed(`'unnamed${input.match(DIGITS)}'`, "_");
    if (!input.eat("Ul")) return `operator${input.lookUp(OPERATOR_NAMES, 2) ?? giveUp()}`;

    const wasInLambda = input.inLambda;
    input.inLambda = true;
    const parameters = this.#closed(this.#parameters());
    input.inLambda = wasInLambda;
    return this.#closed(sequence(`'lambda${input.match(DIGITS)}'`, parameters), "_");
  }
}
