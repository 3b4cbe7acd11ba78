// Compares a released type with its successor, member by member. Assignability cannot do this: it misses a removed
// option and a method's narrowed parameter, and it objects to a new error code and to any class with private fields.
import ts from "@typescript/typescript6";

/** Whether values of a type go `out` from a package to its user, or come `in` from the user. */
export type Flow = "in" | "out";

/** A path into the type and what is wrong there, such as `.launch(args) is now required`. */
type Problem = string | undefined;

/** Users only hand these back as they got them, so they may gain required members. So may any class. */
const MADE_BY_THE_PACKAGES = new Set([
  "Allocation",
  "AmdgpuImage",
  "AmdgpuKernel",
  "CubinImage",
  "Elf",
  "ElfSection",
  "ElfSegment",
  "HostFunction",
  "ImageReport",
  "Library",
]);

const reverse = (flow: Flow): Flow => (flow === "in" ? "out" : "in");
const within = (step: string, problem: Problem): Problem => problem && step + problem;
const membersOf = (type: ts.Type) => (type.isUnion() ? type.types : [type]);
const isOptional = (symbol: ts.Symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;
const isNullish = (type: ts.Type) => (type.flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Null)) !== 0;

function isPrivate(declaration: ts.Declaration | undefined): boolean {
  if (!declaration) return false;
  const name = ts.getNameOfDeclaration(declaration);
  return (
    (name && ts.isPrivateIdentifier(name)) ||
    !!(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private)
  );
}

function firstProblem<Item>(items: readonly Item[], check: (item: Item, index: number) => Problem): Problem {
  for (const [index, item] of items.entries()) {
    const problem = check(item, index);
    if (problem) return problem;
  }
  return undefined;
}

/** Nothing, if any candidate has no problem. Otherwise the longest, which is likely the nearest candidate's. */
function unlessAnyFits(problems: readonly Problem[], none: string): Problem {
  if (problems.includes(undefined)) return undefined;
  const deep = problems.filter((problem) => !problem?.startsWith(" ")) as string[];
  return deep.sort((a, b) => b.length - a.length)[0] ?? none;
}

export class Comparison {
  readonly #checker: ts.TypeChecker;
  readonly #isOurs: (file: ts.SourceFile) => boolean;
  readonly #known = {
    in: new Map<ts.Type, Map<ts.Type, Problem>>(),
    out: new Map<ts.Type, Map<ts.Type, Problem>>(),
  };

  constructor(checker: ts.TypeChecker, isOurs: (file: ts.SourceFile) => boolean) {
    this.#checker = checker;
    this.#isOurs = isOurs;
  }

  /** The first way in which code that was written for `old` could fail with `now`. */
  problem(old: ts.Type, now: ts.Type, flow: Flow): Problem {
    if (old === now) return undefined;
    const known = this.#known[flow].get(old) ?? new Map<ts.Type, Problem>();
    this.#known[flow].set(old, known);
    if (!known.has(now)) {
      // A type that contains itself is taken to fit while it is being compared.
      known.set(now, undefined);
      known.set(now, this.#compare(old, now, flow));
    }
    return known.get(now);
  }

  #compare(old: ts.Type, now: ts.Type, flow: Flow): Problem {
    const checker = this.#checker;
    if (old.isUnion() || now.isUnion()) return this.#compareUnions(old, now, flow);
    if ((old.flags | now.flags) & ts.TypeFlags.InstantiableNonPrimitive) {
      const bound = (type: ts.Type) =>
        type.flags & ts.TypeFlags.InstantiableNonPrimitive
          ? (checker.getBaseConstraintOfType(type) ?? checker.getUnknownType())
          : type;
      return this.problem(bound(old), bound(now), flow);
    }
    if (old.flags & now.flags & ts.TypeFlags.UniqueESSymbol && old.symbol.name === now.symbol.name)
      return undefined;
    if (this.#isOurObject(old) && now.flags & ts.TypeFlags.StructuredType) {
      return this.#compareObjects(old, now, this.#isMadeByUs(old) ? "out" : flow);
    }

    const [given, taken] = flow === "in" ? [old, now] : [now, old];
    if (this.#isSameContainer(given, taken)) {
      const [before, after] = [old, now].map((type) => checker.getTypeArguments(type as ts.TypeReference));
      return firstProblem(before ?? [], (type, index) =>
        within("<>", this.problem(type, after?.[index] ?? type, flow)),
      );
    }
    if (checker.isTypeAssignableTo(given, taken)) return undefined;
    return ` was ${checker.typeToString(old)}, and is now ${checker.typeToString(now)}`;
  }

  /** A result may stop being null or undefined, and a set of names such as error codes may grow. */
  #compareUnions(old: ts.Type, now: ts.Type, flow: Flow): Problem {
    const [olds, news] = [membersOf(old), membersOf(now)];
    const text = (type: ts.Type) => this.#checker.typeToString(type);
    const lost = firstProblem(olds, (member) => {
      if (news.includes(member) || (flow === "out" && isNullish(member))) return undefined;
      const problems = news.map((candidate) => this.problem(member, candidate, flow));
      return unlessAnyFits(problems, ` can no longer be ${text(member)}`);
    });
    if (lost || flow === "in") return lost;
    return firstProblem(news, (member) => {
      if (olds.includes(member)) return undefined;
      if (member.isStringLiteral() && olds.some((each) => each.isStringLiteral())) return undefined;
      const problems = olds.map((candidate) => this.problem(candidate, member, flow));
      return problems.includes(undefined) ? undefined : ` can now be ${text(member)}`;
    });
  }

  #compareObjects(old: ts.Type, now: ts.Type, flow: Flow): Problem {
    const checker = this.#checker;
    const [olds, news] = [this.#propertiesOf(old), this.#propertiesOf(now)];
    const changed = firstProblem([...olds], ([key, before]) => {
      const after = news.get(key);
      const step = `.${before.name}`;
      if (!after) return `${step} was removed`;
      if (flow === "out" && isOptional(after) && !isOptional(before)) return `${step} is now optional`;
      return within(
        step,
        this.problem(checker.getTypeOfSymbol(before), checker.getTypeOfSymbol(after), flow),
      );
    });
    const demanded = firstProblem(flow === "in" ? [...news] : [], ([key, after]) => {
      const before = olds.get(key);
      const isDemanded = !isOptional(after) && (!before || isOptional(before));
      return isDemanded ? `.${after.name} is now required` : undefined;
    });
    const indexed = firstProblem(checker.getIndexInfosOfType(old), ({ keyType, type }) => {
      const after = checker.getIndexInfosOfType(now).find((each) => each.keyType === keyType);
      return within("[]", after ? this.problem(type, after.type, flow) : " was removed");
    });
    const called = firstProblem([ts.SignatureKind.Call, ts.SignatureKind.Construct], (kind) =>
      firstProblem(this.#signaturesOf(old, kind), (before) => {
        const problems = this.#signaturesOf(now, kind).map((after) =>
          this.#compareCalls(before, after, flow),
        );
        return unlessAnyFits(problems, " can no longer be called");
      }),
    );
    return changed ?? demanded ?? indexed ?? called;
  }

  /** A function that flows out is the package's, and its user calls it. One that flows in is the user's. */
  #compareCalls(old: ts.Signature, now: ts.Signature, flow: Flow): Problem {
    const checker = this.#checker;
    const mayOmit = (parameter: ts.Symbol | undefined) => {
      const declaration = parameter?.valueDeclaration as ts.ParameterDeclaration | undefined;
      return !declaration || !!declaration.dotDotDotToken || checker.isOptionalParameter(declaration);
    };
    const demanded = firstProblem(flow === "out" ? now.parameters : [], (after, index) =>
      !mayOmit(after) && mayOmit(old.parameters[index]) ? `(${after.name}) is now required` : undefined,
    );
    const changed = firstProblem(old.parameters, (before, index) => {
      const after = now.parameters[index];
      const problem = after
        ? this.problem(checker.getTypeOfSymbol(before), checker.getTypeOfSymbol(after), reverse(flow))
        : " was removed";
      return within(`(${before.name})`, problem);
    });
    // Nobody relies on a result of void.
    const isIgnored = (flow === "out" ? old : now).getReturnType().flags & ts.TypeFlags.Void;
    const returned = isIgnored
      ? undefined
      : within("()", this.problem(old.getReturnType(), now.getReturnType(), flow));
    return demanded ?? changed ?? returned;
  }

  #propertiesOf(type: ts.Type): Map<ts.__String, ts.Symbol> {
    const properties = type.getProperties().filter(({ valueDeclaration }) => !isPrivate(valueDeclaration));
    return new Map(properties.map((property) => [property.escapedName, property]));
  }

  #signaturesOf(type: ts.Type, kind: ts.SignatureKind): ts.Signature[] {
    return this.#checker.getSignaturesOfType(type, kind).filter(({ declaration }) => !isPrivate(declaration));
  }

  #isMadeByUs(type: ts.Type): boolean {
    const symbol = type.getSymbol();
    return !!symbol && (!!(symbol.flags & ts.SymbolFlags.Class) || MADE_BY_THE_PACKAGES.has(symbol.name));
  }

  /** Mapped types, such as `Record` and `Omit`, are declared by TypeScript but filled with our members. */
  #isOurObject(type: ts.Type): boolean {
    if (type.isIntersection()) return type.types.every((part) => part.flags & ts.TypeFlags.Object);
    if (!(type.flags & ts.TypeFlags.Object)) return false;
    if ((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped) return true;
    return type.symbol?.declarations?.some((each) => this.#isOurs(each.getSourceFile())) ?? false;
  }

  /** Whether both are arrays, promises or the like, of which only the contents could differ. */
  #isSameContainer(given: ts.Type, taken: ts.Type): boolean {
    const [from, to] = [given, taken].map((type) => (type as Partial<ts.TypeReference>).target);
    const isReadonlyView = from?.symbol?.name === "Array" && to?.symbol?.name === "ReadonlyArray";
    return from !== undefined && (from === to || isReadonlyView);
  }
}
