import { readFileSync } from "node:fs";

type Text = string | Uint8Array;

/** What Node puts in place of bytes that are not UTF-8. */
const REPLACEMENT = "\uFFFD";

/** The last arguments of this process, with any bytes that Node could not decode restored. */
export function exactArguments(args: readonly string[]): Text[] {
  const originals = originalsOf(args, "cmdline").slice(-args.length);
  return args.map((arg, index) => (originals[index]?.toString() === arg ? originals[index] : arg));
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
  const originals = originalsOf(entries, "environ");
  return entries.map((entry) => originals.find((bytes) => bytes.toString() === entry) ?? entry);
}

function originalsOf(decoded: readonly string[], file: "cmdline" | "environ"): Buffer[] {
  if (process.platform !== "linux" || !decoded.some((text) => text.includes(REPLACEMENT))) return [];
  const entries = readFileSync(`/proc/self/${file}`, "latin1").split("\0").slice(0, -1);
  return entries.map((entry) => Buffer.from(entry, "latin1"));
}
