/** The hooks themselves. They run here whichever thread calls them, and wait for no other JavaScript. */
import { constants, type Functions, Library } from "@gpu/hsa-ffi";
import { serveCallbacks } from "@gpu/hsa-ffi/callback-thread";
import koffi from "koffi";
import { HOOKED, type HookAddresses, type HookMessage } from "./events.ts";
import { Reporter } from "./reporter.ts";

type Wide = bigint | number;

const ALLOCATE = koffi.pointer(koffi.proto("int32_t", ["uint64_t", "uint64_t", "uint32_t", "void *"]));
const FREE = koffi.pointer(koffi.proto("int32_t", ["void *"]));

const QUERIES: readonly (keyof Functions)[] = [
  "hsa_iterate_agents",
  "hsa_agent_get_info",
  "hsa_amd_agent_iterate_memory_pools",
  "hsa_amd_memory_pool_get_info",
  "hsa_amd_pointer_info",
  "hsa_status_string",
];

serveCallbacks<string, HookAddresses, HookMessage>((runtimePath, post) => {
  const library = Library.open(runtimePath);
  const reporter = new Reporter(library, post);
  // Looking one up later would take the dynamic linker's lock, which a caller in a constructor holds.
  for (const name of [...HOOKED, ...QUERIES]) library.has(name);

  return {
    hsa_amd_memory_pool_allocate: koffi.register(
      (pool: Wide, size: Wide, flags: number, out: bigint | null) => {
        const status = library.raw.hsa_amd_memory_pool_allocate(pool, size, flags, out);
        if (status === constants.HSA_STATUS_SUCCESS) {
          reporter.allocated(BigInt(pool), BigInt(koffi.decode.uint64(out)), Number(size));
        }
        return status;
      },
      ALLOCATE,
    ),

    hsa_amd_memory_pool_free: koffi.register((address: bigint | null) => {
      if (address !== null) reporter.freeing(address);
      return library.raw.hsa_amd_memory_pool_free(address);
    }, FREE),
  };
});
