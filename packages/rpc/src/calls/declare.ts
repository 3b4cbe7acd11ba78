import type { Handler } from "../server.ts";
import { serve } from "./serve.ts";
import { isValueType, type Signature, type Values, type ValueType } from "./types.ts";

type ArgumentsOf<S extends Signature> =
  S["args"] extends Readonly<Record<string, ValueType>>
    ? { -readonly [Name in keyof S["args"]]: Values[S["args"][Name]] }
    : Record<string, never>;

type ResultOf<S extends Signature> = S["result"] extends ValueType ? Values[S["result"]] : unknown;
type ResultsOf<S extends Signature> = S["result"] extends ValueType
  ? readonly Values[S["result"]][]
  : unknown;

/** A function that programs can call on the host. */
export interface HostFunction {
  readonly name: string;
  readonly signature: Signature;
  /** Follows from the name and the types, so a program built with a stale header is refused, not misread. */
  readonly opcode: number;
  readonly handler: Handler;
}

/** Who made a host call. */
export interface CallingLane {
  /** The thread's lane in its wave: from 0 to 31, or to 63. */
  readonly lane: number;
}

/** Declared calls have a `G` in their opcode's top byte, as libc's have a `c`. */
const DECLARED_OPCODE_TAG = 0x47;

/** Declares a host call whose handler runs once for each thread that makes it. */
export function hostCall<const S extends Signature>(
  name: string,
  signature: S,
  handle: (args: ArgumentsOf<S>, caller: CallingLane) => ResultOf<S> | Promise<ResultOf<S>>,
): HostFunction {
  return declare(name, signature, (lanes, callers) => {
    const results: unknown[] = [];
    try {
      for (const [index, args] of lanes.entries())
        results.push(callWith(handle, args as ArgumentsOf<S>, callers[index] as CallingLane));
    } catch (error) {
      // The earlier lanes' promises must not be left to reject unheard.
      results.push(Promise.reject(error));
    }
    return results.some(isThenable) ? Promise.all(results) : results;
  });
}

/** Declares a host call whose handler runs once for each wave, with every active lane's arguments and results. */
export function waveHostCall<const S extends Signature>(
  name: string,
  signature: S,
  handle: (lanes: ArgumentsOf<S>[], callers: CallingLane[]) => ResultsOf<S> | Promise<ResultsOf<S>>,
): HostFunction {
  return declare(name, signature, (lanes, callers) => {
    const results = callWith(handle, lanes as ArgumentsOf<S>[], callers);
    return isThenable(results) ? Promise.resolve(results) : results;
  });
}

/** Only a handler that has a second parameter is told of its caller, so that one such as `console.log` sees no more. */
function callWith<Args, Who>(handle: (args: Args, who: Who) => unknown, args: Args, who: Who): unknown {
  return Reflect.apply(handle, undefined, handle.length > 1 ? [args, who] : [args]);
}

function declare(
  name: string,
  signature: Signature,
  handle: (lanes: object[], callers: CallingLane[]) => unknown,
): HostFunction {
  const { args = {}, result } = signature;
  for (const identifier of [name, ...Object.keys(args)]) {
    if (!/^[a-z]\w*$/i.test(identifier))
      throw new TypeError(`${JSON.stringify(identifier)} cannot be a name in C`);
  }
  for (const type of [...Object.values(args), ...(result ? [result] : [])]) {
    if (!isValueType(type)) throw new TypeError(`${name} has the unknown type ${JSON.stringify(type)}`);
  }
  const opcode = (DECLARED_OPCODE_TAG << 24) | (hash(`${name}(${Object.values(args)})${result ?? ""}`) >>> 8);
  return {
    name,
    signature,
    opcode,
    handler: (port) =>
      serve(port, name, signature, (lanes) =>
        handle(
          lanes,
          port.lanes.map((lane) => ({ lane })),
        ),
      ),
  };
}

const markerPrefix = (opcode: number) => `__gpu_call_${opcode.toString(16)}_`;

/** A header defines this symbol for each of its calls, so that one with no handler can still be named. */
export const markerOf = ({ opcode, name }: HostFunction): string => markerPrefix(opcode) + name;

/** The name of the call with this opcode, as the header that an image was built with had it. */
export function declaredNameOf(
  opcode: number,
  symbols: readonly { readonly name: string }[],
): string | undefined {
  if (opcode >>> 24 !== DECLARED_OPCODE_TAG) return undefined;
  const prefix = markerPrefix(opcode);
  return symbols.find(({ name }) => name.startsWith(prefix) && /^\w+$/.test(name))?.name.slice(prefix.length);
}

/** The handlers of `calls`, by opcode. */
export function handlersOf(calls: readonly HostFunction[]): Map<number, Handler> {
  const names = new Map<number | string, string>();
  for (const { name, opcode } of calls) {
    const other = names.get(opcode) ?? names.get(name);
    if (other) throw new TypeError(`the host calls ${other} and ${name} clash; rename one`);
    names.set(opcode, name).set(name, name);
  }
  return new Map(calls.map(({ opcode, handler }) => [opcode, handler]));
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

/** FNV-1a. It is built into programs, so it can never change. */
function hash(text: string): number {
  return [...text].reduce(
    (state, character) => Math.imul(state ^ character.charCodeAt(0), 0x01000193),
    0x811c9dc5,
  );
}
