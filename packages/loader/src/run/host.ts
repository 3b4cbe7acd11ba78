/** Builds what a program can reach outside the GPU from the caller's options. */

import { statSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { bytesSource, type FileSystem, type Host, type Sink, type Source } from "@gpu/rpc/libc";
import {
  descriptorSink,
  descriptorSource,
  diskFileSystem,
  readableSource,
  shell,
  writableSink,
} from "@gpu/rpc/node";
import { LoaderError } from "../errors.ts";
import {
  aString,
  aText,
  bytesOf,
  hasMethods,
  isBytes,
  isCollection,
  listOf,
  must,
  orNull,
  type Rule,
  type Rules,
  refusal,
  warn,
} from "../options.ts";
import type { Resources } from "../resources.ts";
import { CapturedOutput } from "./captured-output.ts";
import type { Text } from "./main-arguments.ts";

/** Stands for this process's own stdin, stdout or stderr. */
export const inherit: unique symbol = Symbol("inherit");

/** What a program can reach outside the GPU. */
export interface HostOptions {
  /** The default is an empty input. A string is always the input itself. */
  readonly stdin?: Text | Readable | typeof inherit | undefined;
  /** The default is to capture it in the result. A stream is left open. */
  readonly stdout?: Writable | typeof inherit | "inherit" | undefined;
  readonly stderr?: Writable | typeof inherit | "inherit" | undefined;
  /** The whole environment, as a record or as `NAME=value` entries. The default is this process's. */
  readonly env?: Readonly<Record<string, string | undefined>> | readonly Text[] | undefined;
  /** Where relative paths start. */
  readonly cwd?: string | undefined;
  /** Takes the place of the machine's files. `system` then fails, since a command would not see these. */
  readonly files?: FileSystem | undefined;
  /** Keeps the program to the files in this folder, with no `system` and no inherited environment. */
  readonly sandbox?: string | undefined;
}

const isInherited = (target: unknown): target is typeof inherit | "inherit" =>
  target === inherit || target === "inherit";

const anOutput = must(
  'a Writable, or "inherit"',
  (value) => isInherited(value) || hasMethods(value, "write", "once", "off"),
);

const anInput: Rule = (value, name) => {
  if (value === "inherit") {
    const remedy = "to pass on this process's stdin, give the symbol inherit from @gpu/loader";
    warn("GPU_STDIN_IS_TEXT", `the string "inherit" as ${name} is the program's input; ${remedy}`);
  }
  if (value === inherit || typeof value === "string" || hasMethods(value, "read", "on", "off")) return value;
  if (isBytes(value)) return bytesOf(value, name);
  throw refusal(name, "a string, bytes, a Readable or the symbol inherit", value);
};

const anEnvironment: Rule = (value, name) => {
  if (Array.isArray(value)) return listOf(aText)(value, name);
  if (typeof value !== "object" || isCollection(value))
    throw refusal(name, "a record, or an array of NAME=value", value);
  for (const [variable, text] of Object.entries(Object(value))) {
    if (variable.includes("=", 1)) throw refusal(`a name in ${name}`, 'free of "="', variable);
    // A number or a boolean has one plain spelling, but an object has none.
    if (typeof text === "symbol" || (Object(text) === text && !Buffer.isBuffer(text)))
      throw refusal(`${JSON.stringify(variable)} in ${name}`, "a string", text);
  }
  return value;
};

export const HOST_RULES: Rules<HostOptions> = {
  stdin: orNull(anInput),
  stdout: orNull(anOutput),
  stderr: orNull(anOutput),
  env: orNull(anEnvironment),
  cwd: aString,
  files: orNull(must("a FileSystem", (value) => hasMethods(value, "open"))),
  sandbox: aString,
};

export interface ProgramHost {
  readonly host: Host;
  readonly envp: readonly Text[];
  readonly captured: CapturedOutput;
}

/** `childEnv` is added for the commands that the program runs. */
export function createHost(options: HostOptions, resources: Resources, childEnv: object = {}): ProgramHost {
  const { cwd, sandbox, files } = options;
  checkFolder("the working folder", cwd);
  checkFolder("the sandbox", sandbox);
  const envp = entriesOf(options.env ?? (sandbox === undefined ? process.env : {}));
  const captured = new CapturedOutput();

  const sink = (name: "stdout" | "stderr"): Sink => {
    const target = options[name];
    if (isInherited(target)) return descriptorSink(name);
    return target ? writableSink(target) : captured.sink(name);
  };
  let children: AbortController | undefined;
  resources.defer(() => children?.abort());
  const system: Host["system"] = (command, output) => {
    children ??= new AbortController();
    const { stdin, stdout, stderr } = options;
    const shared = { stdin: stdin === inherit, stdout: isInherited(stdout), stderr: isInherited(stderr) };
    const env = { ...recordOf(envp), ...childEnv };
    return shell({ cwd, env, inherit: shared, signal: children.signal })(command, output);
  };

  return {
    host: {
      stdin: sourceOf(options.stdin ?? "", resources),
      stdout: sink("stdout"),
      stderr: sink("stderr"),
      files: files ?? diskFileSystem({ cwd, root: sandbox }),
      system: files || sandbox !== undefined ? undefined : system,
    },
    envp,
    captured,
  };
}

function sourceOf(stdin: NonNullable<HostOptions["stdin"]>, resources: Resources): Source {
  if (typeof stdin === "string" || stdin instanceof Uint8Array) return bytesSource(stdin);
  return resources.use(stdin === inherit ? descriptorSource() : readableSource(stdin));
}

function entriesOf(env: NonNullable<HostOptions["env"]>): readonly Text[] {
  if (Array.isArray(env)) return env;
  return Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : [`${name}=${value}`]));
}

function recordOf(envp: readonly Text[]): Record<string, string> {
  const pairs = envp.map((entry) => /^([^=]*)=?(.*)$/s.exec(Buffer.from(entry).toString())?.slice(1) ?? []);
  return Object.fromEntries(pairs);
}

function checkFolder(what: string, path: string | undefined): void {
  if (path === undefined) return;
  try {
    if (statSync(path).isDirectory()) return;
  } catch {
    // The message below covers a path through a file, and one that may not be searched.
  }
  throw new LoaderError("BAD_ARGUMENT", `${what}, ${JSON.stringify(path)}, is not a folder that exists`);
}
