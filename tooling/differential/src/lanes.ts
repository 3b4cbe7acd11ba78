/**
 * Seeded programs for many threads: divergent branches and loops, calls, private arrays, LDS, atomics and
 * operations between lanes. What they compute does not depend on the order in which threads run.
 */
import { Expressions, INTEGERS, isFloat, TYPES, type Type, type Variable } from "./expressions.ts";
import { Random } from "./random.ts";

export interface Program {
  readonly source: string;
  readonly blocks: number;
  readonly threads: number;
  /** What each thread's 64-bit results are called. */
  readonly results: readonly string[];
}

const STEPS = 10;
const FUNCTIONS = 2;
const COMMUTING_ATOMICS = ["add", "sub", "and", "or", "xor", "min", "max"];
const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

class Writer {
  readonly #random: Random;
  readonly #variables: readonly Variable[];
  readonly #expressions: Expressions;
  /** Expressions that are the same in a whole block, which the compiler gives to the scalar unit. */
  readonly #uniform: Expressions;
  #names = 0;

  constructor(random: Random, variables: readonly Variable[], uniforms: readonly Variable[]) {
    this.#random = random;
    this.#variables = variables;
    this.#expressions = new Expressions(random, [...variables, ...variables, ...uniforms]);
    this.#uniform = new Expressions(random, uniforms);
  }

  value(type: Type, depth = 1 + this.#random.below(3)): string {
    return (this.#random.oneIn(5) ? this.#uniform : this.#expressions).of(type, depth);
  }

  /** Folds a value into the thread's checksum, so that none is lost when a variable is overwritten. */
  #assign(value: (type: Type) => string, type?: Type): string {
    const candidates = this.#variables.filter((variable) => !type || variable.type === type);
    const target = this.#random.pick(candidates);
    return `${target.name} = ${value(target.type)}; sum = sum * 33 + bits_${target.type}(${target.name});`;
  }

  #condition(): string {
    return (this.#random.oneIn(4) ? this.#uniform : this.#expressions).condition(1);
  }

  /** What a thread does by itself. `callable` is how many of the functions it may call. */
  statement(depth: number, callable: number): string {
    const random = this.#random;
    const assignment = () => this.#assign((type) => this.value(type));
    if (depth === 0) return assignment();
    const body = () => `{\n${lines(1 + random.below(2), () => this.statement(depth - 1, callable))}\n}`;
    const index = (size: number) => `${this.value("u32", 1)} % ${size}`;
    const name = `t${this.#names++}`;
    const type = random.pick(TYPES);
    const callee = () => (random.oneIn(2) ? `f${random.below(callable)}` : `functions[${index(callable)}]`);
    return random.choose(
      assignment,
      assignment,
      () => `if ${this.#condition()} ${body()} else ${body()}`,
      () =>
        `for (u32 ${name} = ${index(5)}; ${name}; ${name}--) {\n${body()}\nif ${this.#condition()} ${random.pick(["break", "continue"])};\n${assignment()}\n}`,
      () =>
        `switch (${index(5)}) {\n${lines(3, (n) => `case ${n}: ${body()} ${random.pick(["break;", ""])}`)}\n}`,
      () => {
        const size = 2 + random.below(24);
        const fill = `for (u32 i = 0; i < ${size}; i++) ${name}[i] = i;`;
        const store = () => `${name}[${index(size)}] = ${this.value(type)};`;
        return `{ ${type} ${name}[${size}]; ${fill} ${store()} ${store()} ${this.#assign(() => `${name}[${index(size)}]`, type)} }`;
      },
      () => {
        const store = `${name}[${index(16)}] = ${this.value("u32")};`;
        const start = `(u32x16){${Array.from({ length: 16 }, (_, n) => n).join(", ")}} * ${this.value("u32", 0)}`;
        return `{ u32x16 ${name} = ${start}; ${store} ${this.#assign(() => `${name}[${index(16)}]`, "u32")} }`;
      },
      () =>
        callable === 0
          ? assignment()
          : `sum ^= ${callee()}(${this.value("u64")}, ${this.value("f32")}, ${this.value("i16")}, ${index(3)});`,
    );
  }

  /** What all threads of a block do together. */
  collective(): string {
    const random = this.#random;
    const word = () => this.value("u32", 1);
    const active = () => `!!${this.#condition()}`;
    const exchange = () =>
      random.choose(
        () => `rank_among(${active()})`,
        () => `first_active(${active()}, ${word()})`,
        () => `read_lane(${word()}, ${this.#uniform.of("u32", 1)})`,
        () => `gather(${word()}, ${word()})`,
        () => `scatter_rotated(${word()}, ${this.#uniform.of("u32", 1)})`,
        () => `swap_lanes(${word()}, ${random.below(32)})`,
        () => `quad_permute(${word()}, ${random.below(256)})`,
        () => `row_shift_${random.pick(["left", "right"])}(${word()}, ${word()}, ${1 + random.below(15)})`,
        () => `row_rotate_right(${word()}, ${1 + random.below(15)})`,
        () => `row_mirror(${word()})`,
      );
    return random.choose(
      () => this.#assign(() => `${exchange()} ${random.pick(["+", "^", "-"])} ${word()}`, "u32"),
      () => this.#assign(() => `ballot(${active()})`, "u64"),
      () => this.#throughMemory(),
      () => this.#atomics(),
    );
  }

  /** An array for this block: in LDS, in global memory, or either behind a flat pointer. */
  #array(type: Type, size: string): [declaration: string, array: string] {
    const name = `t${this.#names++}`;
    const [lds, global] = [`SHARED ${type} ${name}s[${size}];`, `static ${type} ${name}g[BLOCKS][${size}];`];
    const either = `${type} *volatile ${name} = block_id() % 2 ? (${type} *)${name}s : ${name}g[block_id()];`;
    return this.#random.pick([
      [lds, `${name}s`],
      [global, `${name}g[block_id()]`],
      [`${lds} ${global} ${either}`, name],
    ]);
  }

  #throughMemory(): string {
    const type = this.#random.pick(TYPES);
    const [declaration, array] = this.#array(type, "2 * THREADS + 3");
    const stores = [0, 1]
      .map((half) => `${array}[2 * thread_id() + ${half}] = ${this.value(type)};`)
      .join(" ");
    const load = this.#assign(
      () => `(${type})(${array}[at] - ${array}[at + ${this.#random.pick([1, 3])}])`,
      type,
    );
    return `{ ${declaration} ${stores} barrier(); u32 at = ${this.value("u32", 1)} % (2 * THREADS - 3); ${load} }`;
  }

  #atomics(): string {
    const random = this.#random;
    const type = random.pick([...INTEGERS, "u32", "i32", "u64", "f32", "f64"] as const);
    const [declaration, array] = this.#array(type, "4");
    const cell = `&${array}[${random.oneIn(2) ? random.below(4) : `${this.value("u32", 1)} % 4`}]`;
    // Small integers add up exactly as floats, in any order.
    const operand = isFloat(type) ? `(${type})${this.value("i8")}` : this.value(type);
    const operation = random.pick(isFloat(type) ? ["add", "min", "max"] : COMMUTING_ATOMICS);
    const fetch = `__atomic_fetch_${operation}(${cell}, ${operand}, __ATOMIC_RELAXED);`;
    const swap = `${type} old = 0, by = ${operand}; u32 at = thread_id() % 4; while (!__atomic_compare_exchange_n(&${array}[at], &old, old + by, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));`;
    // The values that are handed out differ from run to run, but not their total.
    const [totals, total] = this.#array("u32", "1");
    const tickets = `__atomic_fetch_add(&${total}[0], (u32)__atomic_fetch_add(${cell}, 1, __ATOMIC_ACQ_REL), __ATOMIC_RELAXED);`;
    const update = isFloat(type) ? fetch : random.pick([fetch, fetch, swap, tickets]);
    return `{ ${declaration} ${totals} if (thread_id() < 4) ${array}[thread_id()] = 40; if (!thread_id()) ${total}[0] = 0; barrier();
if ${this.#condition()} { ${update} } barrier(); sum += ${total}[0]; ${this.#assign(() => `${array}[thread_id() % 4]`, type)} }`;
  }
}

function declare(
  random: Random,
  prefix: string,
  types: readonly Type[],
  entropy: string,
): [Variable[], string] {
  const variables = types.map((type, index) => ({ name: `${prefix}${index}`, type }));
  const initial = (type: Type, index: number) => {
    const bits = `mix(${entropy} * 64 + ${index})`;
    if (!isFloat(type)) return random.oneIn(3) ? `(i64)${bits} >> (${bits} & 63)` : bits;
    return random.oneIn(3) ? `from_bits_${type}(${bits})` : `(f32)(i16)${bits} * 0x1p-${random.below(16)}f`;
  };
  return [
    variables,
    variables.map(({ name, type }, index) => `${type} ${name} = ${initial(type, index)};`).join("\n"),
  ];
}

function helper(random: Random, index: number): string {
  const [locals, declarations] = declare(random, "v", TYPES, "(a + c)");
  const parameters: Variable[] = [
    { name: "b", type: "f32" },
    { name: "c", type: "i16" },
  ];
  const writer = new Writer(random, [...locals, ...parameters], [{ name: "depth", type: "u32" }]);
  return `static __attribute__((noinline)) u64 f${index}(u64 a, f32 b, i16 c, u32 depth) {
u64 sum = a;
${declarations}
${writer.statement(1, 0)}
if (depth) sum += f${random.below(index + 1)}(sum, ${writer.value("f32")}, ${writer.value("i16")}, depth - 1);
${writer.statement(1, 0)}
return sum;
}`;
}

export function lanesProgram(seed: number): Program {
  const random = new Random(seed);
  const [blocks, threads] = [1 + random.below(3), 32 * (1 + random.below(5))];
  const extra = Array.from({ length: random.below(12) }, () => random.pick(TYPES));
  const [variables, declarations] = declare(random, "v", [...TYPES, ...extra], "((u64)seed << 16 | id)");
  const [uniforms, uniformDeclarations] = declare(random, "s", TYPES, "((u64)seed << 16 | block_id())");
  const writer = new Writer(random, variables, uniforms);
  const callable = random.oneIn(2) ? FUNCTIONS : 0;
  const steps = Array.from({ length: STEPS }, () =>
    random.oneIn(3) ? writer.collective() : writer.statement(2, callable),
  );
  const results = steps.map((_, index) => `the checksum after step ${index}`);
  // Few registers make the compiler spill, to scratch or to accumulation registers.
  const registers = callable === 0 && random.oneIn(2) ? "FEW_REGISTERS " : "";
  const source = `#define BLOCKS ${blocks}
#define THREADS ${threads}
#define RESULTS ${results.length}
#include "operations.h"

${lines(callable, (index) => helper(random, index))}
${callable ? `static u64 (*const functions[])(u64, f32, i16, u32) = {${lines(callable, (index) => `f${index},`)}};` : ""}

${registers}KERNEL void run(u64 *out, u32 seed) {
u32 id = block_id() * THREADS + thread_id();
u64 sum = 0;
${uniformDeclarations}
${declarations}
${steps.map((step, index) => `\n// step ${index}\n${step}\nout[id * RESULTS + ${index}] = sum;`).join("\n")}
}
`;
  return { source, blocks, threads, results };
}
