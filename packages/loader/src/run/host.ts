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
import type { Resources } from "../resources.ts";
import type { Text } from "./main-arguments.ts";
import type { Outcome } from "./outcome.ts";

/** Stands for this process's own stdin, stdout or stderr. */
export const inherit: unique symbol = Symbol("inherit");

/** What a program can reach outside the GPU. */
export interface HostOptions {
  /** The default is an empty input. */
  readonly stdin?: Text | Readable | typeof inherit | undefined;
  /** The default is to capture it in the result. A stream is left open. */
  readonly stdout?: Writable | typeof inherit | undefined;
  readonly stderr?: Writable | typeof inherit | undefined;
  /** The whole environment, as a record or as `NAME=value` entries. The default is this process's. */
  readonly env?: Readonly<Record<string, string | undefined>> | readonly Text[] | undefined;
  /** Where relative paths start. */
  readonly cwd?: string | undefined;
  /** Takes the place of the machine's files. `system` then fails, since a command would not see these. */
  readonly files?: FileSystem | undefined;
  /** Keeps the program to the files in this folder, with no `system` and no inherited environment. */
  readonly sandbox?: string | undefined;
}

export interface RunResult extends Outcome {
  /** Empty if the stream was sent elsewhere. */
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

const NOTHING = Buffer.alloc(0);

export interface ProgramHost {
  readonly host: Host;
  readonly envp: readonly Text[];
  /** Adds the output that has been captured since the last result. */
  resultOf(outcome: Outcome): RunResult;
}

/** `childEnv` is added for the commands that the program runs. */
export function createHost(options: HostOptions, resources: Resources, childEnv: object = {}): ProgramHost {
  const { cwd, sandbox, files } = options;
  checkFolder("the working folder", cwd);
  checkFolder("the sandbox", sandbox);
  const envp = entriesOf(options.env ?? (sandbox === undefined ? process.env : {}));
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] };

  const sink = (name: "stdout" | "stderr"): Sink => {
    const target = options[name];
    if (target === inherit) return descriptorSink(name);
    return target ? writableSink(target) : { write: (bytes) => void chunks[name].push(Buffer.from(bytes)) };
  };
  let children: AbortController | undefined;
  resources.defer(() => children?.abort());
  const system: Host["system"] = (command, output) => {
    children ??= new AbortController();
    const { stdin, stdout, stderr } = options;
    const shared = { stdin: stdin === inherit, stdout: stdout === inherit, stderr: stderr === inherit };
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
    resultOf({ kind, status, message }) {
      const [stdout, stderr] = [take(chunks.stdout), take(chunks.stderr)];
      return message === undefined
        ? { kind, status, stdout, stderr }
        : { kind, status, message, stdout, stderr };
    },
  };
}

export function withNoOutput(outcome: Outcome): RunResult {
  return { ...outcome, stdout: NOTHING, stderr: NOTHING };
}

function take(chunks: Buffer[]): Buffer {
  return chunks.length === 0 ? NOTHING : Buffer.concat(chunks.splice(0));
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
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new LoaderError("BAD_ARGUMENT", `${what}, ${JSON.stringify(path)}, is not a folder that exists`);
  }
}
