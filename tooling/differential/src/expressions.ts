/** Random C expressions without side effects, undefined behaviour or anything left to the implementation. */
import type { Random } from "./random.ts";

export const INTEGERS = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"] as const;
const FLOATS = ["f16", "f32", "f64"] as const;
export const TYPES = [...INTEGERS, ...FLOATS] as const;
export type Type = (typeof TYPES)[number];

export interface Variable {
  /** Anything that can be read or assigned, such as `a[i & 7]`. */
  readonly name: string;
  readonly type: Type;
}

const bitsOf = (type: Type): number => Number(type.slice(1));
export const isFloat = (type: Type): boolean => type.startsWith("f");

/** The suffix of a float type's builtins, as in `__builtin_floorf`. */
const SUFFIXES: Partial<Record<Type, string>> = { f16: "f16", f32: "f", f64: "" };
const VECTORS: Partial<Record<Type, number>> = { u8: 4, i16: 2, u16: 2, f16: 2, f32: 2, u32: 4 };
const FLOAT_LITERALS = [
  "0.0",
  "-0.0",
  "0.5",
  "1.0",
  "-1.0",
  "2.0",
  "-4.0",
  "0.1",
  "3.75",
  "1e-5",
  "255.0",
  "6e4",
];
const EXTREME_LITERALS = ["0x1p-140", "0x1.fp127", "0x1p-1060", "0x1.8p1020", "0x1p-20", "__builtin_inf()"];

export class Expressions {
  readonly #random: Random;
  readonly #variables: readonly Variable[];

  constructor(random: Random, variables: readonly Variable[]) {
    this.#random = random;
    this.#variables = variables;
  }

  of(type: Type, depth: number): string {
    const random = this.#random;
    if (depth <= 0) return random.oneIn(5) ? this.#literal(type) : this.#variable(type);
    const [a, b] = [() => this.of(type, depth - 1), () => this.of(type, random.below(depth))];
    const specific = () =>
      isFloat(type) ? this.#float(type, a, b, depth - 1) : this.#integer(type, a, b, depth - 1);
    const value = random.choose(
      () => `${a()} ${random.pick(["+", "-", "*"])} ${b()}`,
      () => `${this.condition(depth - 1)} ? ${a()} : ${b()}`,
      () => this.#converted(random.pick(TYPES), type, (from) => this.of(from, depth - 1)),
      () => (type in VECTORS ? this.#vector(type, b) : specific()),
      specific,
      specific,
      specific,
    );
    return `(${type})(${value})`;
  }

  condition(depth: number): string {
    const random = this.#random;
    const type = random.pick(TYPES);
    const [a, b] = [this.of(type, depth), this.of(type, 0)];
    const comparison = () => `${a} ${random.pick(["<", "<=", "==", "!=", ">", ">="])} ${b}`;
    const classification = () =>
      isFloat(type)
        ? `__builtin_${random.pick(["isnan", "isinf", "isfinite", "isnormal", "issubnormal"])}(${a})`
        : `${a} & ${1 << random.below(7)}`;
    const combination = () => `(${comparison()}) ${random.pick(["&&", "||", "^"])} !${this.condition(0)}`;
    return `(${random.choose(comparison, comparison, classification, depth > 0 ? combination : comparison)})`;
  }

  #variable(type: Type): string {
    const matching = this.#variables.filter((variable) => variable.type === type);
    const { name, type: own } = this.#random.pick(matching.length > 0 ? matching : this.#variables);
    return own === type ? name : `(${type})(${this.#converted(own, type, () => name)})`;
  }

  #literal(type: Type): string {
    const random = this.#random;
    if (isFloat(type)) return `(${type})${random.pick(random.oneIn(6) ? EXTREME_LITERALS : FLOAT_LITERALS)}`;
    const power = 1n << BigInt(random.below(bitsOf(type)));
    const any = (BigInt(random.below(2 ** 32)) << 32n) | BigInt(random.below(2 ** 32));
    const value = random.pick([BigInt(random.below(81) - 16), power, power - 1n, -power, any, any >> 32n]);
    return `(${type})0x${BigInt.asUintN(bitsOf(type), value).toString(16)}`;
  }

  #converted(from: Type, to: Type, operand: (type: Type) => string): string {
    if (!isFloat(from) || isFloat(to)) return operand(from);
    const isSigned = to.startsWith("i");
    const limit = `0x1p${bitsOf(to) - Number(isSigned)}`;
    return `within_${from}(${operand(from)}, ${isSigned ? `-${limit}` : -1}, ${limit})`;
  }

  #vector(type: Type, element: () => string): string {
    const random = this.#random;
    const count = VECTORS[type] ?? 2;
    const vector = () => `(${type}x${count}){${Array.from({ length: count }, element).join(", ")}}`;
    const builtins = isFloat(type) ? [] : ["min", "max", "add_sat", "sub_sat"];
    const operation = random.pick(["+", "-", "*", ...builtins]);
    const value = builtins.includes(operation)
      ? `__builtin_elementwise_${operation}(${vector()}, ${vector()})`
      : `${vector()} ${operation} ${random.pick(["", "-"])}${vector()}${random.pick(["", count === 2 ? ".yx" : ".wxzy"])}`;
    return `({ ${type}x${count} v = ${value}; (${type})(v.x - v[${count - 1}]); })`;
  }

  #integer(type: Type, a: () => string, b: () => string, depth: number): string {
    const random = this.#random;
    const bits = bitsOf(type);
    const count = () => (random.oneIn(2) ? `${random.below(bits)}` : `(${b()} & ${bits - 1})`);
    const narrow = type.startsWith("i") ? "(i32)((u32)$ << 8) >> 8" : "(u32)$ & 0xffffff";
    const wide = `${type.startsWith("i") ? "" : "unsigned "}${bits === 64 ? "__int128" : "long"}`;
    const float = random.pick(FLOATS);
    return random.choose(
      () => `${a()} ${random.pick(["&", "|", "^", "& ~", "| ~", "^ ~"])} ${b()}`,
      () => `(u${bits})${a()} << ${count()}`,
      () => `${a()} >> ${count()}`,
      () => `${a()} >> ${count()} & ((1ull << ${count()}) - 1)`,
      () => `${random.pick(["div", "rem"])}_${type}(${a()}, ${b()})`,
      () => `__builtin_elementwise_${random.pick(["min", "max", "add_sat", "sub_sat"])}(${a()}, ${b()})`,
      () => `__builtin_elementwise_min((${type})__builtin_elementwise_max(${a()}, (${type})3), (${type})100)`,
      () => `__builtin_rotate${random.pick(["left", "right"])}${bits}(${a()}, ${count()})`,
      () => `__builtin_${random.pick([`bitreverse${bits}`, `bswap${Math.max(bits, 16)}`])}(${a()})`,
      () => `__builtin_popcountg((u${bits})${a()})`,
      // LLVM 22 miscompiles this for 8 and 16 bits when zero gives -1: it counts in 32.
      () =>
        `__builtin_${random.pick(["clzg", "ctzg"])}((u${bits})${a()}, ${random.pick([bits < 32 ? 0 : -1, bits])})`,
      () => `(${wide})${a()} * ${b()} >> ${bits}`,
      // It also drops the 24-bit masks when the whole product is added to 64 bits, so only half is used.
      () =>
        `(i32)((i64)(${narrow.replace("$", a())}) * (${narrow.replace("$", b())}) >> ${random.pick([0, 32])}) + ${b()}`,
      () =>
        `({ ${type} r; __builtin_${random.pick(["add", "sub", "mul"])}_overflow(${a()}, ${b()}, &r) ? ~r : r; })`,
      () => `${a()} + !${this.condition(depth)}`,
      () => `bits_${float}(${this.of(float, depth)})`,
      () =>
        `({ int e = 0; f32 x = ${this.of("f32", depth)}; if (__builtin_isfinite(x)) __builtin_frexpf(x, &e); e; })`,
    );
  }

  #float(type: Type, a: () => string, b: () => string, depth: number): string {
    const random = this.#random;
    // The host's libm has no halves, but these are exact or round harmlessly by way of a float.
    const call = (name: string, ...operands: string[]) =>
      `(${type})__builtin_${name}${type === "f64" ? "" : "f"}(${operands.join(", ")})`;
    const fma = type === "f16" ? "fma_f16" : `__builtin_fma${SUFFIXES[type]}`;
    return random.choose(
      // Clang does not promise to round a quotient of halves correctly.
      () => (type === "f16" ? `-${a()}` : `${a()} / ${b()}`),
      () => `${fma}(${a()}, ${random.pick(["", "-"])}${b()}, ${b()})`,
      () => call(random.pick(["floor", "ceil", "trunc", "rint", "round"]), a()),
      () => call("sqrt", call("fabs", a())),
      () => `-${call("fabs", a())} * ${b()}`,
      () => `unsigned_zero_${type}(${call(random.pick(["fmin", "fmax"]), a(), b())})`,
      () => `unsigned_zero_${type}(${call("fmin", call("fmax", a(), "0"), random.pick(["1", "8"]))})`,
      () => call("copysign", a(), `tame_${type}(${b()})`),
      () => call("ldexp", a(), `${this.of("i16", depth)} >> ${random.below(12)}`),
      () => `({ int e; ${call("frexp", a(), "&e")}; })`,
      () => `from_bits_${type}(${this.of(`u${bitsOf(type)}` as Type, depth)})`,
    );
  }
}
