import type { Image } from "@gpu/codeobject";
import { addressAt, type Device, type Module } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import type { Resources } from "../resources.ts";
import { readPointer, words } from "./words.ts";

/**
 * NVIDIA's linker cannot make `.init_array` and `.fini_array`. LLVM emits a global for each entry instead, with the
 * priority at the end of its name, and leaves the arrays to the loader. Other images have no such globals.
 */
export function buildInitArrays(device: Device, resources: Resources, module: Module, image: Image): void {
  const addressOf = (name: string) => {
    const symbol = module.symbol(name);
    if (!symbol)
      throw new LoaderError("BAD_IMAGE", `the image has constructors or destructors, but no ${name}`);
    return symbol.address;
  };

  for (const array of ["__init_array", "__fini_array"]) {
    const entries = image.elf.symbols
      .map(({ name }) => name)
      .filter((name) => name.startsWith(`${array}_object_`))
      .sort((a, b) => priorityOf(a) - priorityOf(b));
    if (entries.length === 0) continue;

    const functions = words(...entries.map((name) => readPointer(device, addressOf(name))));
    const block = resources.use(device.allocate(functions.length, "host"));
    device.view(block).set(functions);
    device.write(addressOf(`${array}_start`), words(block.address));
    device.write(addressOf(`${array}_end`), words(addressAt(block.address, block.size)));
  }
}

function priorityOf(name: string): number {
  return Number(name.slice(name.lastIndexOf("_") + 1));
}
