import { signed, signedBig, unsigned } from "./encoding.ts";

export const Type = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b, none: 0x40 } as const;
export type Type = (typeof Type)[keyof typeof Type];

export interface Signature {
  readonly parameters: readonly Type[];
  readonly result: Type;
}

/** A function that generated code can call: another generated one, or one written in JavaScript. */
export interface Callee extends Signature {
  /** The name that the linker knows the function by. */
  readonly name?: string;
  /** A `FunctionBuilder` has none until it is compiled. */
  readonly implementation: CallableFunction | undefined;
}

/** What follows the operands: an instruction's bytes, a call, or a choice between the last two of three. */
export type Operator = number[] | Callee | "choose" | "indirect";

/**
 * A node in a graph of WebAssembly operations. Nothing is evaluated until a statement needs it, so unused nodes
 * cost no code, and one that a statement needs twice is evaluated once.
 */
export interface Expression {
  readonly type: Type;
  readonly operator: Operator;
  readonly operands: readonly Expression[];
  /** The unsigned value of a 32-bit constant. */
  readonly constant: number | undefined;
  uses: number;
  /** The scope in which `local` holds this value. */
  scope: number;
  local: number;
}

/** An expression that is evaluated for its effect, such as a store. */
export type Effect = Expression;

export function expression(
  type: Type,
  operator: Operator,
  operands: readonly Expression[],
  constant?: number,
): Expression {
  for (let i = 0; i < operands.length; i++) (operands[i] as Expression).uses++;
  return { type, operator, operands, constant, uses: 0, scope: 0, local: 0 };
}

const noOperands: readonly Expression[] = [];

export function constant32(value: number): Expression {
  return expression(Type.i32, signed(value | 0, [0x41]), noOperands, value >>> 0);
}

export function constant64(value: number | bigint): Expression {
  const bytes =
    typeof value === "number" ? signed(value, [0x42]) : signedBig(BigInt.asIntN(64, value), [0x42]);
  return expression(Type.i64, bytes, noOperands);
}

export function call(callee: Callee, operands: readonly Expression[]): Expression {
  return expression(callee.result, callee, operands);
}

/** Calls entry `index` of the module's table, whose functions all have the module's `tableSignature`. */
export function callIndirect(result: Type, index: Expression, ...operands: Expression[]): Expression {
  return expression(result, "indirect", [...operands, index]);
}

/** Evaluates only the chosen side. */
export function choose(condition: Expression, then: Expression, otherwise: Expression): Expression {
  return expression(then.type, "choose", [condition, then, otherwise]);
}

/** Evaluates both sides, without a branch. */
export function select(condition: Expression, then: Expression, otherwise: Expression): Expression {
  return expression(then.type, [0x1b], [then, otherwise, condition]);
}

/** The same code, encoded ahead of time, for what is emitted often. It must hold no call and no choice. */
export function precompiled(node: Expression): Expression {
  const bytesOf = ({ operator, operands }: Expression): number[] =>
    operands.flatMap(bytesOf).concat(operator as number[]);
  return expression(node.type, bytesOf(node), noOperands);
}

/** A local or parameter. */
export class Variable {
  readonly value: Expression;
  readonly #assign: number[];

  constructor(type: Type, index: number) {
    this.value = expression(type, [0x20].concat(unsigned(index)), noOperands);
    this.#assign = [0x21].concat(unsigned(index));
  }

  set(value: Expression): Effect {
    return expression(Type.none, this.#assign, [value]);
  }
}
