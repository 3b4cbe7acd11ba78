/** Works out from an image which release of LLVM's GPU libc it was built with, and what follows from that. */

import { type Elf, type Image, PT } from "@gpu/codeobject";
import { encodeClient, type Protocol, protocols } from "@gpu/rpc";
import { declaredClient } from "@gpu/rpc/calls";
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

export type ClientSymbol = NonNullable<Dialect["client"]>;

/** All that a session needs to know of an image's libc. It is detected once. */
export interface LibcTraits {
  /** Absent if the image has no `main`. */
  readonly dialect: Dialect | undefined;
  /** libc's own client comes first, and then the one that a header from `cHeader` brings. */
  readonly clients: readonly ClientSymbol[];
  /** What `%p` prints for null, where that differs from glibc. */
  readonly nullPointer: string | undefined;
  /** Whether `malloc` asks the host for each block, asks it for slabs, or uses the driver's heap. */
  readonly malloc: "host" | "slabs" | "driver";
  /** This is added to any report of a failure if the release had to be guessed. */
  readonly caveat: string | undefined;
}

export const START_UP_KERNELS = ["_begin", "_start", "_end"] as const;

const POINTER_SYMBOL = "__llvm_libc_rpc_client";
const STRUCT_SYMBOL = "__llvm_rpc_client";
const POINTER_PROTOCOLS = [protocols[18], protocols[19]];
/** The last of these is what LLVM's main branch had between adding the doorbell and adding ports. */
const STRUCT_PROTOCOLS = [protocols[22], protocols[23], { ...protocols[23], maxPorts: 4096 }];

const GUESSED_RELEASE =
  "the image is stripped, and was taken to be from LLVM 19. If it is from LLVM 18, run it with its symbols";

export function detectLibc(image: Image): LibcTraits {
  const version = versionOf(image);
  const { client, isGuess } = detectClient(image, version);
  const dialect = hasMain(image) ? dialectOf(image, version, client) : undefined;
  const declared = image.elf.symbol(declaredClient.symbol) && { ...declaredClient, indirect: false };
  const asksHost = client?.indirect || (image.vendor === "amd" && version?.startsWith("20."));
  return {
    dialect: dialect && isGuess ? { ...dialect, release: "18 or 19" } : dialect,
    clients: [client, declared].filter((each) => each !== undefined),
    // Up to LLVM 22, printf had a word of its own for a null `%p`, which LLVM's tests expect.
    nullPointer: client?.protocol.layout === "C" ? undefined : "(nullptr)",
    malloc: asksHost ? "host" : image.vendor === "amd" ? "slabs" : "driver",
    caveat: isGuess ? GUESSED_RELEASE : undefined,
  };
}

/** Returns nothing if the image has no `main`: that is, if it lacks the GPU libc's start-up kernels. */
export function detectDialect(image: Image): Dialect | undefined {
  return hasMain(image) ? detectLibc(image).dialect : undefined;
}

function hasMain({ kernels }: Image): boolean {
  return START_UP_KERNELS.every((name) => kernels.some((kernel) => kernel.name === name));
}

function dialectOf(image: Image, version: string | undefined, client: ClientSymbol | undefined): Dialect {
  const major = Number.parseInt(version ?? "", 10);
  const endTakesStatus = image.kernels.find(({ name }) => name === "_end")?.explicitArgumentBytes !== 0;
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

function detectClient(
  { elf, vendor }: Image,
  version: string | undefined,
): { client?: ClientSymbol; isGuess?: boolean } {
  const struct = elf.symbol(STRUCT_SYMBOL);
  if (struct)
    return {
      client: { symbol: STRUCT_SYMBOL, indirect: false, protocol: bySize(STRUCT_PROTOCOLS, struct.size) },
    };
  const pointer = elf.symbol(POINTER_SYMBOL);
  if (!pointer) return {};

  const through = (protocol: Protocol) => ({ symbol: POINTER_SYMBOL, indirect: true, protocol });
  const pointee = elf.symbols.find(({ name }) => /3rpc6clientE(\.|$)/.test(name));
  if (pointee) return { client: through(bySize(POINTER_PROTOCOLS, pointee.size)) };
  // A stripped image does not give its client's size. LLVM 18's is the smaller, so too little room rules out 19's.
  if (
    version?.startsWith("18.") ||
    (vendor === "amd" && roomBehind(elf, pointer.value) < clientBytes(protocols[19]))
  )
    return { client: through(protocols[18]) };
  return { client: through(protocols[19]), isGuess: version === undefined };
}

/** Bounds the size of what the pointer at `address` points to, by the next object that is known or its segment's end. */
function roomBehind({ relocations, segments, symbols }: Elf, address: bigint): number {
  const targetOf = ({ symbol, addend }: Elf["relocations"][number]) => (symbol?.value ?? 0n) + addend;
  const own = relocations.find(({ offset }) => offset === address);
  const segmentEnds = segments
    .filter(({ type }) => type === PT.LOAD)
    .map((each) => each.address + BigInt(each.memorySize));
  if (!own) return Number.POSITIVE_INFINITY;
  const start = targetOf(own);
  return [...segmentEnds, ...relocations.map(targetOf), ...symbols.map(({ value }) => value)]
    .filter((bound) => bound > start)
    .reduce((room, bound) => Math.min(room, Number(bound - start)), Number.POSITIVE_INFINITY);
}

function clientBytes(protocol: Protocol): number {
  return encodeClient({ protocol, ports: 1, lanes: 1 }, 0n).length;
}

function bySize(candidates: readonly Protocol[], size: number): Protocol {
  const found = candidates.find((protocol) => clientBytes(protocol) === size);
  if (found) return found;
  const problem = `its RPC client has ${size} bytes, which fits no release from LLVM 18 to 23`;
  throw new LoaderError("BAD_IMAGE", `${problem}; build it with one of those`);
}

function releasesWith({ client, endTakesStatus, beginRunsConstructors }: Omit<Dialect, "release">): number[] {
  if (client?.indirect) return [client.protocol.layout === "A" ? 18 : 19];
  if (endTakesStatus) return [20, 21];
  return [beginRunsConstructors ? 22 : 23];
}

/** Reads the version from libc's namespace, which is in its symbols' names, or else from the compiler's comment. */
function versionOf({ elf }: Image): string | undefined {
  for (const { name } of elf.symbols) {
    const match = /__llvm_libc_(\d+)_(\d+)_(\d+)_/.exec(name);
    if (match) return match.slice(1).join(".");
  }
  const comment = elf.section(".comment");
  return comment && /clang version (\d+\.\d+\.\d+)/.exec(Buffer.from(elf.contents(comment)).toString())?.[1];
}
