// Turns each `--arg` into a value, and writes the kernels' results to their files.
import { constants } from "node:buffer";
import { resolve } from "node:path";
import { isScalarType, type KernelCall, type RunArgument, type Scalar, type ScalarType } from "@gpu/loader";
import { invalidValue, parseBytes } from "@gpu/testing/flags";
import type { LoadFlags } from "../../flags/load.ts";
import { OutputFile, type OutputOptions } from "../../output/file.ts";
import { UsageError } from "../../report.ts";
import { readWhole } from "./read-whole.ts";

const FORMS = "TYPE:NUMBER, null, in:FILE, inout:FILE, out:FILE:BYTES, struct:FILE or local:BYTES";

/** The bytes behind all of the arguments that name one file. */
interface FileBuffer {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly wasRead: boolean;
  output?: OutputFile;
}

export class KernelArguments {
  /** The command's inputs, with the files that the arguments have read. */
  readonly inputs: (string | number)[];
  readonly #buffers = new Map<string, FileBuffer>();

  /** No result replaces one of `inputs`. */
  constructor(inputs: OutputOptions["inputs"]) {
    this.inputs = [...inputs];
  }

  async parse({ kernels, kernelArguments }: LoadFlags): Promise<KernelCall[]> {
    const calls = kernels.map((name) => ({ name, args: [] as RunArgument[] }));
    for (const { kernel, text } of kernelArguments) calls[kernel]?.args.push(await this.#parseOne(text));
    return calls;
  }

  /** Call it only after a success, so that a failed run leaves the files as they were. */
  async writeOutputs(): Promise<void> {
    const buffers = [...this.#buffers.values()];
    // No file is replaced until all of them have found room.
    for (const { output, bytes } of buffers) {
      output?.write(bytes);
      output?.check();
    }
    for (const { output } of buffers) await output?.commit();
  }

  async #parseOne(text: string): Promise<RunArgument> {
    if (text === "null") return null;
    const [, form = "", value = ""] = /^(\w+):(.+)$/s.exec(text) ?? [];
    if (isScalarType(form)) return parseScalar(form, value);
    if (form === "local") return { local: parseBytes("--arg local:", value) };
    if (form === "struct") return this.#read(value);
    if (form === "in") return { buffer: (await this.#buffer(value)).bytes };
    if (form === "inout") return this.#asOutput(await this.#buffer(value));

    const [, path, size] = /^(.+):([^:]+)$/s.exec(value) ?? [];
    if (form !== "out" || !path || !size) throw invalidValue("--arg", text, FORMS);
    return this.#asOutput(await this.#buffer(path, parseBytes("--arg out:", size)));
  }

  #read(path: string): Promise<Uint8Array> {
    this.inputs.push(path);
    return readWhole(path);
  }

  /** The first argument that names a file decides its contents: `size` zeros if that is given, or else the file's. */
  async #buffer(path: string, size?: number): Promise<FileBuffer> {
    const wasRead = size === undefined;
    const buffer = this.#buffers.get(resolve(path)) ?? {
      path,
      bytes: wasRead ? await this.#read(path) : zeros(size),
      wasRead,
    };
    this.#buffers.set(resolve(path), buffer);
    return buffer;
  }

  #asOutput(buffer: FileBuffer): RunArgument {
    // A file that is named both to be read and to be written is meant to be replaced.
    const inputs = buffer.wasRead ? [] : this.inputs;
    buffer.output ??= new OutputFile(buffer.path, { inputs, force: buffer.wasRead });
    return { buffer: buffer.bytes };
  }
}

function zeros(size: number): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch {
    const reason =
      size > constants.MAX_LENGTH
        ? `Node allows at most ${constants.MAX_LENGTH}`
        : "there is too little memory";
    throw new UsageError(`--arg out: cannot have ${size} bytes: ${reason}`);
  }
}

function parseScalar(type: ScalarType, text: string): Scalar {
  const flag = `--arg ${type}:`;
  if (type.includes("f")) {
    const value = Number(text.replace(/inf(inity)?$/i, "Infinity"));
    if (text.trim() === "" || (Number.isNaN(value) && !/^nan$/i.test(text)))
      throw invalidValue(flag, text, "a number");
    return { [type]: value } as Scalar;
  }
  const [, sign, digits] = /^([-+]?)(\d+|0x[\da-f]+)$/i.exec(text) ?? [];
  if (!digits) throw invalidValue(flag, text, "an integer");
  return { [type]: sign === "-" ? -BigInt(digits) : BigInt(digits) } as Scalar;
}
