import { type Address, addressAt, type Device } from "../device/device.ts";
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
  const strings = [...argv, undefined, ...envp, undefined];
  const tableBytes = 8 * strings.length;
  const size = strings.reduce(
    (sum, text) => sum + (text === undefined ? 0 : sizeAsCString(text)),
    tableBytes,
  );
  const block = resources.use(device.allocate(size, "host"));
  const view = device.view(block);
  const bytes = Buffer.from(view.buffer, view.byteOffset, size).fill(0);

  let offset = tableBytes;
  strings.forEach((text, index) => {
    if (text === undefined) return;
    bytes.writeBigUInt64LE(addressAt(block.address, offset), 8 * index);
    if (typeof text !== "string") bytes.set(text, offset);
    offset += (typeof text === "string" ? bytes.write(text, offset) : text.length) + 1;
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

function sizeAsCString(text: Text): number {
  if (typeof text === "string" ? text.includes("\0") : text.includes(0)) {
    const shown = JSON.stringify(Buffer.from(text).toString());
    throw new LoaderError("BAD_ARGUMENT", `${shown} has a NUL, which would cut it short`);
  }
  return Buffer.byteLength(text) + 1;
}
