import { type Exchange, wait } from "../exchange.ts";
import type { Port } from "../port.ts";
import { isScalar, readScalar, type Signature, writeScalar } from "./types.ts";

export const WORDS_PER_PACKET = 8;

/**
 * The host's half of what `cHeader` generates. The first word is the room that the caller has for a string result.
 * The scalar arguments follow, a word each, and then each other argument as a string.
 */
export function* serve(
  port: Port,
  name: string,
  signature: Signature,
  handle: (lanes: object[]) => unknown,
): Exchange {
  const { args = {}, result } = signature;
  const rooms = port.lanes.map((lane) => port.size(lane, 0));
  const results = yield* wait(handle(yield* receiveArguments(port, args)));
  if (result === undefined) return;
  if (!Array.isArray(results) || results.length !== port.lanes.length) {
    throw new TypeError(
      `the host call ${name} must return one result for each of its ${port.lanes.length} lanes`,
    );
  }
  const wrong = (value: unknown) =>
    new TypeError(`the host call ${name} returned ${String(value)}, which is no ${result}`);

  if (isScalar(result)) {
    for (const [i, lane] of port.lanes.entries())
      if (!writeScalar(port, lane, result, results[i])) throw wrong(results[i]);
    return;
  }
  const strings = results.map((value) => {
    if (result === "string" && typeof value === "string") return new TextEncoder().encode(value);
    // A copy, since sending takes many turns and the handler may reuse its buffer.
    if (result === "bytes" && value instanceof Uint8Array) return new Uint8Array(value);
    throw wrong(value);
  });
  for (const [i, lane] of port.lanes.entries()) port.setInteger(lane, 0, strings[i]?.length ?? 0);
  yield;
  yield* port.sendStrings(strings.map((string, i) => string.subarray(0, rooms[i])));
}

function* receiveArguments(port: Port, types: NonNullable<Signature["args"]>): Exchange<object[]> {
  const lanes = port.lanes.map((lane) => ({ lane, args: {} as Record<string, unknown> }));
  let words = 1;
  for (const [name, type] of Object.entries(types)) {
    if (!isScalar(type)) continue;
    const index = words++ % WORDS_PER_PACKET;
    if (index === 0) yield;
    for (const { lane, args } of lanes) args[name] = readScalar(port, lane, index, type);
  }

  const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
  for (const [name, type] of Object.entries(types)) {
    if (isScalar(type)) continue;
    yield;
    const strings = yield* port.receiveStrings();
    for (const { lane, args } of lanes) {
      const bytes = strings.of(lane).slice();
      args[name] = type === "string" ? utf8.decode(bytes) : bytes;
    }
  }
  return lanes.map(({ args }) => args);
}
