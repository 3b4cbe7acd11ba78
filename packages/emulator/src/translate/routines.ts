/** What translated code calls: routines that all regions share, and services in JavaScript. */

import type { Occasion } from "../layout.ts";
import { Scalar } from "../values/index.ts";
import { type Callee, call, type Effect, Type } from "../wasm/expression.ts";
import { FunctionBuilder } from "../wasm/function.ts";
import type { Routine } from "../wasm/linker.ts";

export const Service = {
  /** Carries out the wave's `Field.request`, or throws. */
  access: 0,
  /** Fills in `Slot.clock`. */
  readClock: 1,
  invalidateCode: 2,
  /** Carries out the request to the global wave sync that is in `Field.transfer`. */
  globalSync: 3,
} as const;
export type Service = (typeof Service)[keyof typeof Service];

/** One import serves for all services, since V8 compiles an adapter for each. It takes the service and the wave. */
export const SERVICES = {
  name: "services",
  parameters: [Type.i32, Type.i32],
  result: Type.none,
  implementation: undefined,
} as const satisfies Callee;

export function service(which: Service, wave: Scalar): Effect {
  return call(SERVICES, [Scalar.of(which).node, wave.node]);
}

/**
 * A negative service tells probes of the wave's pc. Its complement is the number of a hook, and then two bits with the
 * occasion. `Field.request` has the length of a stretch or a run.
 */
export function hookService(occasion: Occasion, hook: Scalar, wave: Scalar): Effect {
  return call(SERVICES, [hook.shl(2).or(occasion).not().node, wave.node]);
}

type Operands = { readonly [name: string]: Scalar | undefined };

/**
 * Makes a family of routines, one for each `form`. `define` sees nothing but the form and its parameters, so the name
 * that is made from the form says all that there is to know about the code. The form must decide which operands there are.
 */
export function routines<
  Form extends object,
  Parameters extends { [name in keyof Parameters]: Scalar | undefined },
>(
  family: string,
  define: (code: FunctionBuilder, form: Form, parameters: Parameters) => void,
): (form: Form, operands: Parameters) => Effect {
  const known = new Map<string, Routine>();

  function create(name: string, form: Form, operands: Operands): Routine {
    const given = Object.entries(operands).filter(
      (entry): entry is [string, Scalar] => entry[1] !== undefined,
    );
    const names = given.map(([key]) => key);
    const signature = { parameters: given.map(([, { node }]) => node.type), result: Type.none };
    let code: FunctionBuilder | undefined;
    const body = () => {
      if (code) return code;
      const fresh = new FunctionBuilder(name, signature);
      const parameters = names.map((key, index) => [key, new Scalar(fresh.parameter(index).value)]);
      define(fresh, form, Object.fromEntries(parameters));
      code = fresh;
      return fresh;
    };
    return { name, ...signature, implementation: undefined, body };
  }

  return (form, operands) => {
    const name = `${family} ${Object.values(form).join(" ")}`;
    const routine = known.get(name) ?? create(name, form, operands as Operands);
    known.set(name, routine);
    const nodes = [];
    for (const operand of Object.values(operands as Operands)) if (operand) nodes.push(operand.node);
    return call(routine, nodes);
  };
}
