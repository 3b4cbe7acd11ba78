/** The system calls that Node does not offer. */

import koffi from "koffi";

const libc = koffi.load("libc.so.6");
const mmap = libc.func("uint64_t mmap(uint64_t, size_t, int, int, int, int64_t)");
const fallocate = libc.func("int fallocate(int, int, int64_t, int64_t)");
const ppoll = libc.func("int ppoll(void *, unsigned long, void *, void *)");
const futex = libc.func("syscall", "long", ["long", "uint64_t", "int", "int"]);

const PROT_READ_WRITE = 0x3;
const MAP_SHARED_FIXED_NORESERVE = 0x4011;
const FALLOC_FL_PUNCH_HOLE_KEEP_SIZE = 0x3;
const SYS_FUTEX = process.arch === "arm64" ? 98 : 202;
const FUTEX_WAKE = 1;
const POLLIN = 0x1;
const AF_UNIX = 1;
const SOCK_STREAM = 1;
const SUN_PATH_BYTES = 108;

/** Where the bytes are in this process. */
export const addressOf = (bytes: Uint8Array): number => Number(koffi.address(bytes.subarray(0, 1)));

/** Replaces whole pages with those of a file, from `offset` on. */
export function mapFileOver(bytes: Uint8Array, file: number, offset: number): void {
  const address = addressOf(bytes);
  const mapped = mmap(address, bytes.length, PROT_READ_WRITE, MAP_SHARED_FIXED_NORESERVE, file, offset);
  if (Number(mapped) !== address) throw new Error(`cannot map the GPU's memory: error ${koffi.errno()}`);
}

/** Zeroes a range of a file, and gives its pages back to the system. Returns false if the system cannot. */
export function punchHole(file: number, offset: number, size: number): boolean {
  return fallocate(file, FALLOC_FL_PUNCH_HOLE_KEEP_SIZE, offset, size) === 0;
}

/** Wakes every thread, in any process, that waits on the word. `Atomics.notify` reaches only V8's own. */
export function wakeFutex(address: number): void {
  futex(SYS_FUTEX, address, FUTEX_WAKE, 2 ** 31 - 1);
}

/** Waits until some descriptors can be read, or their other ends have gone. A negative one is ignored. */
export class Poller {
  /** Each `struct pollfd` is two of these: the descriptor, and then the events wanted below those that came. */
  readonly #entries: Int32Array;
  readonly #timeout = new BigInt64Array(2);

  constructor(descriptors: readonly number[]) {
    this.#entries = Int32Array.from(descriptors.flatMap((descriptor) => [descriptor, POLLIN]));
  }

  /** Returns whether any is ready. */
  wait(milliseconds: number): boolean {
    const isLimited = Number.isFinite(milliseconds);
    if (isLimited) {
      this.#timeout[0] = BigInt(Math.floor(milliseconds / 1e3));
      this.#timeout[1] = BigInt(Math.floor((milliseconds % 1e3) * 1e6));
    }
    return ppoll(this.#entries, this.#entries.length / 2, isLimited ? this.#timeout : null, null) > 0;
  }

  /** Whether the last `wait` found it ready. */
  isReady(descriptor: number): boolean {
    const at = this.#entries.findIndex((value, index) => index % 2 === 0 && value === descriptor);
    return (this.#entries[at + 1] as number) >>> 16 !== 0;
  }
}

/** Returns a blocking socket, or nothing if nobody listens. A path that starts with a zero byte is an abstract name. */
export function connectTo(path: string): number | undefined {
  const socket = libc.func("int socket(int, int, int)")(AF_UNIX, SOCK_STREAM, 0);
  const connect = libc.func("int connect(int, void *, unsigned int)");
  const address = Buffer.alloc(2 + SUN_PATH_BYTES);
  address.writeUInt16LE(AF_UNIX);
  // Some releases of Node pad an abstract name with zeros, and the others do not.
  const sizes = [2 + address.write(path, 2), address.length];
  return sizes.some((size) => connect(socket, address, size) === 0) ? socket : undefined;
}

/**
 * Ends the process as soon as the listeners for that have run. Node's own exit would wait for the workers, and restore the
 * modes of a terminal that is no longer the program's.
 */
export function exitNow(status: number): never {
  process.emit("exit", status);
  return libc.func("void _exit(int)")(status) as never;
}
