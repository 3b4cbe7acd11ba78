// Node decodes arguments and variables as UTF-8, but to a C program they are bytes. This recovers those bytes.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { UsageError } from "./report.ts";

type Text = string | Buffer;

/** What Node puts in place of bytes that are not UTF-8. */
const REPLACEMENT = "\uFFFD";

/** The last arguments of this process, with any bytes that Node could not decode restored. */
export function exactArguments(args: readonly string[]): Text[] {
  const originals = originalsOf(args, "cmdline").slice(-args.length);
  return args.map((arg, index) =>
    arg.includes(REPLACEMENT) && originals[index]?.toString() === arg ? originals[index] : arg,
  );
}

/** Refuses any of `words` that was not UTF-8 on the command line, since it would now name a different file. */
export function refuseUndecodable(words: readonly string[]): void {
  const undecodable = originalsOf(words, "cmdline").filter((bytes) => !isUtf8(bytes));
  const word = words.find(
    (each) => each.includes(REPLACEMENT) && undecodable.some((bytes) => `${bytes}`.includes(each)),
  );
  if (word === undefined) return;
  throw new UsageError(`${JSON.stringify(word)} is not UTF-8. Rename the file, or pass a link to it`);
}

/** The program's environment. Each of `settings` is `NAME=value`, or a `NAME` that takes our own value. */
export function programEnvironment(settings: readonly string[], inherited: boolean): Text[] {
  const variables = new Map(inherited ? Object.entries(process.env) : []);
  for (const setting of settings) {
    const [, name = "", value] = /^([^=]*)(?:=(.*))?$/s.exec(setting) ?? [];
    variables.set(name, value ?? process.env[name]);
  }
  const entries = [...variables].flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${value}`],
  );
  const originals = [...originalsOf(settings, "cmdline", /^--?env=/), ...originalsOf(entries, "environ")];
  return entries.map((entry) => originals.find((bytes) => bytes.toString() === entry) ?? entry);
}

function originalsOf(decoded: readonly string[], file: "cmdline" | "environ", prefix = /^/): Buffer[] {
  if (process.platform !== "linux" || !decoded.some((text) => text.includes(REPLACEMENT))) return [];
  const entries = readFileSync(`/proc/self/${file}`, "latin1").split("\0").slice(0, -1);
  return entries.map((entry) => Buffer.from(entry.replace(prefix, ""), "latin1"));
}
