export type RpcErrorCode =
  "BAD_BUFFER" | "BAD_FREE" | "BAD_HANDSHAKE" | "BAD_LENGTH" | "HOST_ADDRESS" | "UNKNOWN_OPCODE";

/** The buffer was set up wrongly, or the device broke the protocol. */
export class RpcError extends Error {
  override readonly name = "RpcError";
  readonly code: RpcErrorCode;

  constructor(code: RpcErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** The most bytes that one call may carry in one direction, over all of its lanes. */
export const MAX_CALL_BYTES = 2 ** 30;

export function checkLength(bytes: number, limit = MAX_CALL_BYTES): void {
  if (bytes > limit) {
    throw new RpcError("BAD_LENGTH", `a length of ${bytes} bytes is over the limit of ${limit}`);
  }
}

export function hex(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}
