import koffi from "koffi";

interface Libc {
  /** `visit` gets the address of each object's `dl_phdr_info`, and returns 0 to go on. */
  dl_iterate_phdr(visit: (info: bigint) => number, data: null): number;
  mprotect(address: bigint, size: bigint, protection: number): number;
}

let functions: Libc | undefined;

/** Both functions are looked up at once: a lookup from within `dl_iterate_phdr` could deadlock with a `dlopen`. */
export function libc(): Libc {
  if (functions) return functions;
  const process = koffi.load(null);
  const visitor = koffi.pointer(koffi.proto("int", ["void *", "size_t", "void *"]));
  functions = {
    dl_iterate_phdr: process.func("dl_iterate_phdr", "int", [visitor, "void *"]),
    mprotect: process.func("int mprotect(uint64_t, size_t, int)"),
  };
  return functions;
}
