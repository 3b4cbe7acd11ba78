import { hex, RpcError } from "../errors.ts";
import { type Exchange, wait } from "../exchange.ts";
import { beforeNul, type CallTable } from "./context.ts";

const MALLOC_ALIGNMENT = 16;
/** From LLVM 21 the device carves slabs of this size, and finds a block's slab by masking its address. */
export const SLAB_BYTES = 2 * 1024 * 1024;

/** Memory, child processes and the program's end. */
export const processCalls = {
  NOOP(): void {},

  *EXIT(port, { end }): Exchange {
    yield;
    end({ kind: "exit", status: port.int32(port.lanes[0] as number, 0) });
  },

  *ABORT(port, { end }): Exchange {
    yield;
    end({ kind: "abort", caller: { port: port.index, lane: port.lanes[0] as number } });
  },

  MALLOC(port, { heap }): void {
    for (const lane of port.lanes) {
      const size = port.size(lane, 0) || 1;
      const alignment = size % SLAB_BYTES === 0 ? SLAB_BYTES : MALLOC_ALIGNMENT;
      heap?.setCaller?.(port.index, lane);
      const address = Number.isSafeInteger(size) ? heap?.allocate(size, alignment) : undefined;
      port.setUint64(lane, 0, address ?? 0n);
    }
  },

  FREE(port, { heap }): void {
    for (const lane of port.lanes) {
      const address = port.uint64(lane, 0);
      heap?.setCaller?.(port.index, lane);
      if (address !== 0n && !heap?.free(address)) {
        throw new RpcError(
          "BAD_FREE",
          `free(${hex(address)}): malloc never returned it, or it is already freed`,
          { caller: { port: port.index, lane }, address },
        );
      }
    }
  },

  BLOCK_SIZE(port, { heap }): void {
    for (const lane of port.lanes) {
      const address = port.uint64(lane, 0);
      const size = heap?.sizeOf?.(address);
      if (size === undefined) {
        throw new RpcError(
          "BAD_FREE",
          `realloc(${hex(address)}): malloc never returned it, or it is already freed`,
          { caller: { port: port.index, lane }, address },
        );
      }
      port.setUint64(lane, 0, BigInt(size));
    }
  },

  *SYSTEM(port, { system, output, streams, writeBehind }): Exchange {
    const commands = yield* port.receiveStrings();
    const sinks = { stdout: output.sinkFor("stdout"), stderr: output.sinkFor("stderr") };
    for (const lane of port.lanes) {
      yield* wait(output.flush());
      writeBehind.flush();
      streams.shareStdin();
      const status = system?.(beforeNul(commands.of(lane)), sinks).catch(() => -1);
      port.setInteger(lane, 0, yield* wait(status ?? -1));
    }
  },

  *HOST_CALL(port): Exchange {
    yield* port.receiveStrings();
    yield;
    const address = hex(port.uint64(port.lanes[0] as number, 0));
    throw new RpcError(
      "HOST_ADDRESS",
      `refused to call the host address ${address}; register a handler instead`,
    );
  },
} satisfies CallTable;
