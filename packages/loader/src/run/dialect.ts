import type { Image } from "@gpu/codeobject";
import { encodeClient, type Protocol, protocols } from "@gpu/rpc";
import { LoaderError } from "../errors.ts";

/** How a program talks to its loader. Each trait is detected alone, since development snapshots mix them. */
export interface Dialect {
  /** The LLVM release, as exactly as the image tells: `19.1.7`, `22` or `20 or 21`. */
  readonly release: string;
  /** Absent if the program makes no host calls. */
  readonly client?: {
    readonly symbol: string;
    /** Whether the symbol holds a pointer to the client, and not the client itself. */
    readonly indirect: boolean;
    readonly protocol: Protocol;
  };
  /** Whether `_end` takes the status and passes it to `exit`. */
  readonly endTakesStatus: boolean;
  /** If not, the loader launches the init and fini kernels. Older releases have those too, but must not run them. */
  readonly beginRunsConstructors: boolean;
}

export const START_UP_KERNELS = ["_begin", "_start", "_end"] as const;

const POINTER_SYMBOL = "__llvm_libc_rpc_client";
const STRUCT_SYMBOL = "__llvm_rpc_client";
const POINTER_PROTOCOLS = [protocols[18], protocols[19]];
/** The last is what LLVM's main branch had between adding the doorbell and adding ports. */
const STRUCT_PROTOCOLS = [protocols[22], protocols[23], { ...protocols[23], maxPorts: 4096 }];

/** Returns nothing if the image has no `main`: that is, if it lacks the GPU libc's start-up kernels. */
export function detectDialect(image: Image): Dialect | undefined {
  const kernel = (name: string) => image.kernels.find((candidate) => candidate.name === name);
  if (!START_UP_KERNELS.every(kernel)) return undefined;

  const version = versionOf(image);
  const major = Number.parseInt(version ?? "", 10);
  const client = detectClient(image);
  const endTakesStatus = kernel("_end")?.explicitArgumentBytes !== 0;
  const beginRunsConstructors =
    endTakesStatus ||
    image.elf.symbols.some(({ name }) => name.includes("call_fini_array_callbacks")) ||
    (client?.protocol.layout === "B" && !(major >= 23));

  const traits = { ...(client && { client }), endTakesStatus, beginRunsConstructors };
  const releases = releasesWith(traits);
  // A libc can be built by a clang of another release, so a version counts only if it fits the traits.
  const release = version && (releases.includes(major) || major > 23) ? version : releases.join(" or ");
  return { release, ...traits };
}

export function detectClient(image: Image): Dialect["client"] {
  const { elf } = image;
  const struct = elf.symbol(STRUCT_SYMBOL);
  if (struct)
    return { symbol: STRUCT_SYMBOL, indirect: false, protocol: bySize(STRUCT_PROTOCOLS, struct.size) };
  if (!elf.symbol(POINTER_SYMBOL)) return undefined;

  const pointee = elf.symbols.find(({ name }) => /3rpc6clientE(\.|$)/.test(name));
  const stripped = versionOf(image)?.startsWith("18.") ? protocols[18] : protocols[19];
  const protocol = pointee ? bySize(POINTER_PROTOCOLS, pointee.size) : stripped;
  return { symbol: POINTER_SYMBOL, indirect: true, protocol };
}

/** Up to LLVM 22, printf had a word of its own for a null `%p`, which LLVM's tests expect. Later it is glibc's. */
export function nullPointerText(image: Image): string | undefined {
  return detectClient(image)?.protocol.layout === "C" ? undefined : "(nullptr)";
}

function bySize(candidates: readonly Protocol[], size: number): Protocol {
  const found = candidates.find(
    (protocol) => encodeClient({ protocol, ports: 1, lanes: 1 }, 0n).length === size,
  );
  if (found) return found;
  const problem = `its RPC client has ${size} bytes, which fits no release from LLVM 18 to 23`;
  throw new LoaderError("BAD_IMAGE", `${problem}; build it with one of those`);
}

function releasesWith({ client, endTakesStatus, beginRunsConstructors }: Omit<Dialect, "release">): number[] {
  if (client?.indirect) return [client.protocol.layout === "A" ? 18 : 19];
  if (endTakesStatus) return [20, 21];
  return [beginRunsConstructors ? 22 : 23];
}

/** From libc's namespace, which is in its symbols' names, or else from the compiler's comment. */
function versionOf({ elf }: Image): string | undefined {
  for (const { name } of elf.symbols) {
    const match = /__llvm_libc_(\d+)_(\d+)_(\d+)_/.exec(name);
    if (match) return match.slice(1).join(".");
  }
  const comment = elf.section(".comment");
  return comment && /clang version (\d+\.\d+\.\d+)/.exec(Buffer.from(elf.contents(comment)).toString())?.[1];
}
