// Reads flags as LLVM's tools do: with one dash or two, and a value after a space or an equals sign.
import { TestingError } from "../errors.ts";
import { parseBoolean } from "./values.ts";

/** Says how one flag changes the parsed flags. */
export interface Flag<Flags> {
  /** A switch does not take the next word. Alone, it has the value "true". */
  readonly isSwitch?: boolean;
  /** `flag` is the name with its dashes, for messages. */
  readonly set: (flags: Flags, value: string, flag: string) => unknown;
}

/** Flags by their names, without dashes. */
export type FlagTable<Flags> = Readonly<Record<string, Flag<Flags>>>;

/** A flag that stores its parsed value under `key`. */
export function valueFlag<Key extends string, Value>(
  key: Key,
  parse: (flag: string, text: string) => Value,
): Flag<{ [Name in Key]?: Value }> {
  return {
    set(flags, value, flag) {
      flags[key] = parse(flag, value);
    },
  };
}

/** A flag that needs no value, and that sets `key`. */
export function switchFlag<Key extends string>(key: Key): Flag<{ [Name in Key]?: boolean }> {
  return { ...valueFlag(key, parseBoolean), isSwitch: true };
}

/** Takes one flag and its value off the front of `words` and into `flags`. Returns false if `table` lacks it. */
export function takeFlag<Flags>(words: string[], table: FlagTable<Flags>, flags: Flags): boolean {
  const [, name = "", attached] = /^--?([^=]*)(?:=(.*))?$/s.exec(words[0] ?? "") ?? [];
  const flag = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!flag) return false;
  words.shift();
  const value = attached ?? (flag.isSwitch ? "true" : words.shift());
  if (value === undefined) throw new TestingError("BAD_ARGUMENT", `--${name} needs a value`);
  flag.set(flags, value, `--${name}`);
  return true;
}
