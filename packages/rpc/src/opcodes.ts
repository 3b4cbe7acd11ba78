import { hex } from "./errors.ts";
import type { Protocol } from "./layout.ts";

/** In order of their numbers. */
const LIBC_CALLS = [
  "NOOP",
  "EXIT",
  "WRITE_TO_STDOUT",
  "WRITE_TO_STDERR",
  "WRITE_TO_STREAM",
  "WRITE_TO_STDOUT_NEWLINE",
  "READ_FROM_STREAM",
  "READ_FGETS",
  "OPEN_FILE",
  "CLOSE_FILE",
  "MALLOC",
  "FREE",
  "HOST_CALL",
  "ABORT",
  "FEOF",
  "FERROR",
  "CLEARERR",
  "FSEEK",
  "FTELL",
  "FFLUSH",
  "UNGETC",
  "PRINTF_TO_STDOUT",
  "PRINTF_TO_STDERR",
  "PRINTF_TO_STREAM",
  "PRINTF_TO_STDOUT_PACKED",
  "PRINTF_TO_STDERR_PACKED",
  "PRINTF_TO_STREAM_PACKED",
  "REMOVE",
  "RENAME",
  "SYSTEM",
] as const;

/** From LLVM 20, libc's opcodes have a `c` in their top byte. */
const LIBC_BASE = 0x63000000;

/** The test opcodes moved, and shifted by one, in LLVM 22. */
const OTHER_CALLS = [
  // This one is ours. The `realloc` that @gpu/toolchain adds to the libc makes it.
  [0x4700, "BLOCK_SIZE"],
  [0x8000, "TEST_NOOP"],
  [0x8001, "TEST_INCREMENT"],
  [0x8002, "TEST_INTERFACE"],
  [0x8003, "TEST_STREAM"],
  [0x63008000, "TEST_INCREMENT"],
  [0x63008001, "TEST_INTERFACE"],
  [0x63008002, "TEST_STREAM"],
  [0x6f000000, "HOST_CALL"],
] as const;

/** The name of one of the calls that LLVM's libc makes. */
export type LibcCall = (typeof LIBC_CALLS)[number];
export type KnownCall = LibcCall | (typeof OTHER_CALLS)[number][1];

/** The ranges never collide, so one table serves every release. */
export const knownCalls: ReadonlyMap<number, KnownCall> = new Map<number, KnownCall>([
  ...LIBC_CALLS.map((name, n) => [n, name] as const),
  ...LIBC_CALLS.map((name, n) => [LIBC_BASE + n, name] as const),
  ...OTHER_CALLS,
]);

/** The opcode with which a program of this protocol makes the call. */
export function libcOpcode(protocol: Protocol, call: LibcCall): number {
  return (protocol.opcodeBits === 32 ? LIBC_BASE : 0) + LIBC_CALLS.indexOf(call);
}

/** LLVM's name for an opcode, or else its number. */
export function opcodeName(opcode: number): string {
  return knownCalls.get(opcode) ?? hex(opcode);
}
