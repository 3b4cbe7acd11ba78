/** The stable name of each kind of `RpcError`. */
export type RpcErrorCode =
  | "BAD_BUFFER"
  | "BAD_FREE"
  | "BAD_HANDSHAKE"
  | "BAD_LENGTH"
  | "HOST_ADDRESS"
  | "UNKNOWN_OPCODE"
  | "UNSUPPORTED";

/** The lane that made a call, and the port that it made it on. */
export interface Caller {
  readonly port: number;
  readonly lane: number;
}

/** What an `RpcError` can say besides its message. */
export interface RpcErrorDetails {
  readonly caller?: Caller | undefined;
  readonly address?: bigint | undefined;
}

/** The buffer was set up wrongly, the device broke the protocol, or the host lacks what was asked for. */
export class RpcError extends Error {
  override readonly name = "RpcError";
  readonly code: RpcErrorCode;
  /** For `BAD_FREE`: who freed what. */
  readonly caller?: Caller | undefined;
  readonly address?: bigint | undefined;

  constructor(code: RpcErrorCode, message: string, { caller, address }: RpcErrorDetails = {}) {
    super(message);
    this.caller = caller;
    this.address = address;
    this.code = code;
  }
}

/** The most bytes that one call may carry in one direction, over all of its lanes. */
export const MAX_CALL_BYTES = 2 ** 30;

export function checkLength(bytes: number, limit = MAX_CALL_BYTES): void {
  if (bytes > limit) throw tooLong(bytes, limit);
}

function tooLong(bytes: number, limit: number): RpcError {
  const length = Number.isSafeInteger(bytes) ? bytes : "more than 2^53";
  return new RpcError("BAD_LENGTH", `a length of ${length} bytes is over the limit of ${limit}`);
}

export function hex(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}
