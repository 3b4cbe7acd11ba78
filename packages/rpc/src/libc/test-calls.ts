import type { Exchange } from "../exchange.ts";
import type { Port } from "../port.ts";
import type { CallTable } from "./context.ts";

/** The calls with which LLVM's integration tests exercise the protocol. */
export const testCalls = {
  TEST_NOOP(): void {},

  TEST_INCREMENT: increment,

  *TEST_STREAM(port): Exchange {
    const strings = yield* port.receiveStrings();
    yield* port.sendStrings(port.lanes.map((lane) => strings.of(lane)));
  },

  /** Every order of sends and receives. A counter rides in word 0, and each of our sends adds one. */
  *TEST_INTERFACE(port): Exchange {
    const endsWithReceive = port.size(port.lanes[0] as number, 0) !== 0;
    for (const sends of [true, true, false, true, true, !endsWithReceive]) {
      yield;
      if (sends) increment(port);
    }
  },
} satisfies CallTable;

function increment(port: Port): void {
  for (const lane of port.lanes) port.setUint64(lane, 0, port.uint64(lane, 0) + 1n);
}
