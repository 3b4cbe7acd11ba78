import { accessSync, constants, existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isScalarType, type RunArgument, type Scalar, type ScalarType } from "@gpu/loader";
import { invalid, parseBytes } from "./values.ts";

const FORMS = "TYPE:NUMBER, null, in:FILE, inout:FILE, out:FILE:BYTES, struct:FILE or local:BYTES";

/** Turns each `--arg` into a value. Arguments that name one file share one buffer. */
export class KernelArguments {
  readonly #buffers = new Map<string, Uint8Array>();
  readonly #outputs = new Set<string>();

  parse(text: string): RunArgument {
    if (text === "null") return null;
    const [, form = "", value = ""] = /^(\w+):(.+)$/s.exec(text) ?? [];
    if (isScalarType(form)) return parseScalar(form, value);
    if (form === "local") return { local: parseBytes("--arg local:", value) };
    if (form === "struct") return readFileSync(value);
    if (form === "in") return this.#buffer(value, () => readFileSync(value));
    if (form === "inout") return this.#buffer(this.#output(value), () => readFileSync(value));

    const [, path, size] = /^(.+):([^:]+)$/s.exec(value) ?? [];
    if (form !== "out" || !path || !size) throw invalid("--arg", text, FORMS);
    return this.#buffer(this.#output(path), () => new Uint8Array(parseBytes("--arg out:", size)));
  }

  /** Call it only after a success, so that a failed run leaves the files as they were. */
  writeOutputs(): void {
    for (const path of this.#outputs) writeFileSync(path, this.#buffers.get(path) as Uint8Array);
  }

  #buffer(path: string, create: () => Uint8Array): RunArgument {
    const buffer = this.#buffers.get(resolve(path)) ?? create();
    this.#buffers.set(resolve(path), buffer);
    return { buffer };
  }

  /** Fails now rather than after the kernel has done its work. */
  #output(path: string): string {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
    this.#outputs.add(resolve(path));
    return path;
  }
}

function parseScalar(type: ScalarType, text: string): Scalar {
  const flag = `--arg ${type}:`;
  if (type.startsWith("f")) {
    const value = Number(text.replace(/inf(inity)?$/i, "Infinity"));
    if (text.trim() === "" || (Number.isNaN(value) && !/^nan$/i.test(text)))
      throw invalid(flag, text, "a number");
    return { [type]: value } as Scalar;
  }
  const [, sign, digits] = /^([-+]?)(\d+|0x[\da-f]+)$/i.exec(text) ?? [];
  if (!digits) throw invalid(flag, text, "an integer");
  return { [type]: sign === "-" ? -BigInt(digits) : BigInt(digits) } as Scalar;
}
