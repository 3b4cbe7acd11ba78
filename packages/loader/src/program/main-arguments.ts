import { type Address, addressAt, type Device } from "../device.ts";
import { LoaderError } from "../errors.ts";
import type { Resources } from "../resources.ts";
import { words } from "./words.ts";

/** Strings are passed as UTF-8, and bytes as they are. */
export type Text = string | Uint8Array;

export interface MainArguments {
  readonly argc: number;
  readonly argv: Address;
  readonly envp: Address;
  /** A zeroed int, into which each thread ORs what its `main` returns. */
  readonly result: Address;
}

/** Puts both null-terminated arrays, and then their strings, in one block of host memory. */
export function placeMainArguments(
  device: Device,
  resources: Resources,
  argv: readonly Text[],
  envp: readonly Text[],
): MainArguments {
  const strings = [...argv, undefined, ...envp, undefined].map((text) =>
    text === undefined ? text : cString(text),
  );
  const tableBytes = 8 * strings.length;
  const size = strings.reduce((sum, string) => sum + (string?.length ?? 0), tableBytes);
  const block = resources.use(device.allocate(size, "host"));
  const bytes = device.view(block);

  let offset = tableBytes;
  strings.forEach((string, index) => {
    bytes.set(words(string ? addressAt(block.address, offset) : 0), 8 * index);
    if (string) bytes.set(string, offset);
    offset += string?.length ?? 0;
  });

  // Device memory, since not every bus carries atomic ORs to the host.
  const result = resources.use(device.allocate(8, "device")).address;
  device.write(result, words(0));
  return {
    argc: argv.length,
    argv: block.address,
    envp: addressAt(block.address, 8 * (argv.length + 1)),
    result,
  };
}

function cString(text: Text): Uint8Array {
  const bytes = Buffer.from(text);
  if (bytes.includes(0)) {
    throw new LoaderError(
      "BAD_ARGUMENT",
      `${JSON.stringify(bytes.toString())} has a NUL, which would cut it short`,
    );
  }
  return Buffer.concat([bytes], bytes.length + 1);
}
