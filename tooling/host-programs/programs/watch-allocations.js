// Loads allocations.hip's library, and prints the events that the hooks report for each of its blocks.
import { installHooks } from "@gpu/hsa-hooks";
import koffi from "koffi";

const SIZES = { allocate_device: 3 << 20, allocate_host: 5 << 20, allocate_managed: 7 << 20 };

const library = koffi.load(process.argv[2]);
library.func("int start()")();
const hooks = installHooks();
const events = [];
hooks.subscribe((event) => events.push(event));

const report = {};
for (const [name, size] of Object.entries(SIZES)) {
  const block = library.func(`uint64_t ${name}(size_t)`)(size);
  library.func("int release(uint64_t)")(block);
  hooks.flush();
  const own = events.splice(0).filter(({ address }) => address === BigInt(block));
  report[name] = own.map(({ address: _, ...event }) => event);
}
hooks[Symbol.dispose]();
console.log(JSON.stringify(report));
