/** Checks what callers pass, once, where it enters the library. JavaScript's callers have no type checker to do so. */

import { inspect, types } from "node:util";
import { LoaderError } from "./errors.ts";

/** Returns the value to use for the option `name`, or throws `BAD_ARGUMENT`. It never sees `undefined`. */
export type Rule = (value: unknown, name: string) => unknown;

/** An interface cannot gain an option without a rule for it. */
export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

/** Memory that counts for its bytes, whatever the type of its elements. */
export type Bytes = ArrayBufferView | ArrayBufferLike;

const warned = new Set<string>();

/** Returns a checked copy of the options that the function `owner` was given. An unknown one draws a warning. */
export function checkOptions<Options extends object>(
  owner: string,
  given: Options,
  rules: Rules<Options>,
): Options {
  if (typeof given !== "object" || given === null || Array.isArray(given))
    throw refusal(`the options of ${owner}`, "an object", given);
  const checked: Partial<Record<keyof Options, unknown>> = {};
  // A class may have its options as getters, which are not listed. Looking for those would slow every launch.
  const names = Object.getPrototypeOf(given) === Object.prototype ? given : { ...given, ...rules };
  for (const name of Object.keys(names) as (keyof Options & string)[]) {
    const value = given[name];
    if (value === undefined) continue;
    if (Object.hasOwn(rules, name)) checked[name] = rules[name](value, `\`${name}\``);
    else warnOfUnknown(owner, name, Object.keys(rules));
  }
  return checked as Options;
}

/** Warns once in a process, so that a loop of runs does not flood stderr. */
export function warn(code: `GPU_${string}`, message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  process.emitWarning(message, { code });
}

export function refusal(what: string, expected: string, value: unknown): LoaderError {
  const shown = inspect(value, {
    depth: 0,
    breakLength: Number.POSITIVE_INFINITY,
    maxArrayLength: 4,
    maxStringLength: 60,
  });
  return new LoaderError("BAD_ARGUMENT", `${what} must be ${expected}, not ${shown}`);
}

export function must(expected: string, test: (value: unknown) => boolean): Rule {
  return (value, name) => {
    if (test(value)) return value;
    throw refusal(name, expected, value);
  };
}

/** A string of digits counts too, since that is what an environment variable gives. */
export function aNumber(expected: string, test: (value: number) => boolean): Rule {
  return (value, name) => {
    const number = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
    if (typeof number === "number" && test(number)) return number;
    throw refusal(name, expected, value);
  };
}

/** Takes `null` to mean that the option was left out. */
export function orNull(rule: Rule): Rule {
  return (value, name) => (value === null ? undefined : rule(value, name));
}

export function listOf(rule: Rule): Rule {
  return (value, name) => {
    if (!isCollection(value)) throw refusal(name, "an array", value);
    return Array.from(value, (item, index) => rule(item, `item ${index} of ${name}`));
  };
}

export const aString = must("a string", (value) => typeof value === "string");
export const aBoolean = must("true or false", (value) => typeof value === "boolean");
export const aFunction = must("a function", (value) => typeof value === "function");
export const aText = must(
  "a string or a Uint8Array",
  (value) => typeof value === "string" || types.isUint8Array(value),
);

/** Streams and signals come from many libraries and realms, so they are known by their methods. */
export function hasMethods(value: unknown, ...names: string[]): boolean {
  return typeof value === "object" && names.every((name) => typeof Object(value)[name] === "function");
}

export function isCollection(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && Symbol.iterator in Object(value) && !ArrayBuffer.isView(value);
}

export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value);
}

/** Returns a view of the same memory, and not a copy. */
export function bytesOf(value: unknown, what: string): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (types.isAnyArrayBuffer(value)) return new Uint8Array(value);
  throw refusal(what, "a typed array or an ArrayBuffer", value);
}

function warnOfUnknown(owner: string, name: string, known: readonly string[]): void {
  const start = name.toLowerCase();
  const near = known.find((option) => option.toLowerCase().startsWith(start));
  const hint = near ? `did you mean \`${near}\`?` : `it takes ${known.join(", ")}`;
  warn("GPU_UNKNOWN_OPTION", `${owner} ignores the unknown option ${JSON.stringify(name)}; ${hint}`);
}
