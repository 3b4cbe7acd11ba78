import { Scalar } from "../values/index.ts";
import { type Callee, call, type Effect, Type } from "../wasm/expression.ts";
import { adapt } from "../wasm/features.ts";
import { FunctionBuilder } from "../wasm/function.ts";

/** What generated code asks of JavaScript. Each takes the wave's address. */
export interface Services {
  /** Carries out the wave's `Field.request`, or throws. */
  access(wave: number): void;
  /** Fills in `Slot.clock`. */
  readClock(wave: number): void;
}

/** The functions that translated code shares, each written when it is first wanted. */
export class Routines {
  /** Whether an access that goes lane by lane uses fuel in proportion. It must not where fuel is also the clock. */
  readonly chargesForLanes: boolean;
  readonly #services: Services;
  readonly #known = new Map<string, Callee>();

  constructor(services: Services, chargesForLanes: boolean) {
    this.chargesForLanes = chargesForLanes;
    this.#services = services;
  }

  /** Calls the routine of this name. If it is new, `define` writes it, in terms of its parameters. */
  call<const Operands extends readonly Scalar[]>(
    name: string,
    operands: Operands,
    define: (code: FunctionBuilder, parameters: { [I in keyof Operands]: Scalar }) => void,
  ): Effect {
    const nodes = operands.map((operand) => operand.node);
    const callee = this.#once(name, () => {
      const code = new FunctionBuilder(name, {
        parameters: nodes.map((node) => node.type),
        result: Type.none,
      });
      define(
        code,
        nodes.map((_, index) => new Scalar(code.parameter(index).value)) as Parameters<typeof define>[1],
      );
      return code;
    });
    return call(callee, nodes);
  }

  service(name: keyof Services, wave: Scalar): Effect {
    const implementation = (address: number) => this.#services[name](address >>> 0);
    const callee = this.#once(name, () =>
      adapt({ parameters: [Type.i32], result: Type.none, implementation }),
    );
    return call(callee, [wave.node]);
  }

  #once(name: string, create: () => Callee): Callee {
    const callee = this.#known.get(name) ?? create();
    this.#known.set(name, callee);
    return callee;
  }
}
