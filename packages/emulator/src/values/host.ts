import { type Callee, call, choose, type Expression, Type } from "../wasm/expression.ts";
import { Double, Float } from "./float.ts";
import { type Bool, Int } from "./int.ts";
import { Long } from "./long.ts";

const kinds = {
  int: { type: Type.i32, fromLanes: Int.fromLanes },
  long: { type: Type.i64, fromLanes: Long.fromLanes },
  float: { type: Type.f32, fromLanes: Float.fromLanes },
  double: { type: Type.f64, fromLanes: Double.fromLanes },
};

type Kind = keyof typeof kinds;
type Value<K extends Kind> = ReturnType<(typeof kinds)[K]["fromLanes"]>;
type Values<Ks extends readonly Kind[]> = { [I in keyof Ks]: Value<Ks[I]> };
/** Integers arrive signed, and wrap on their way back. */
type Plain<K extends Kind> = K extends "long" ? bigint : number;

export interface HostFunction<Ps extends readonly Kind[], R extends Kind> {
  (...operands: Values<Ps>): Value<R>;
  /** Calls it only in the lanes where `condition` holds: a slow path beside a fast one. */
  where(condition: Bool, otherwise: Value<R>, ...operands: Values<Ps>): Value<R>;
}

/** Every host function by its name, for the linker. */
export const hostFunctions = new Map<string, Callee>();

/**
 * A JavaScript function that is called for each lane, for what is too rare or too intricate to be worth inline
 * code. It also sees the stale values of inactive lanes, so it must not throw.
 */
export function hostFunction<const Ps extends readonly Kind[], R extends Kind>(
  name: string,
  parameters: Ps,
  result: R,
  implementation: (...operands: { [I in keyof Ps]: Plain<Ps[I]> }) => Plain<R>,
): HostFunction<Ps, R> {
  const { type, fromLanes } = kinds[result];
  const callee = {
    name,
    parameters: parameters.map((kind) => kinds[kind].type),
    result: type,
    implementation,
  };
  hostFunctions.set(name, callee);
  const callFor = (lane: number, operands: readonly Value<Kind>[]): Expression =>
    call(
      callee,
      operands.map((operand) => operand.lane(lane)),
    );
  return Object.assign(
    (...operands: Values<Ps>) => fromLanes((lane) => callFor(lane, operands)) as Value<R>,
    {
      where: (condition: Bool, otherwise: Value<R>, ...operands: Values<Ps>) =>
        fromLanes((lane) =>
          choose(condition.bits.lane(lane), callFor(lane, operands), otherwise.lane(lane)),
        ) as Value<R>,
    },
  );
}
