import { RpcError } from "../../errors.ts";
import type { Exchange } from "../../exchange.ts";
import type { Port } from "../../port.ts";
import type { LaneStrings } from "../../strings.ts";
import { type Conversion, type Format, NONE } from "./format.ts";
import type { FormatCache } from "./format-cache.ts";

/** The reply's word in which the server asks for the string at an address. Zero in all lanes ends the call. */
const STRING_WORD = 1;
const WCHAR_BYTES = 4;

/** A string for each lane, whose length counts its NUL. */
export type Strings = Pick<LaneStrings, "data" | "start" | "length">;

/** The values of one wave's printf. */
export interface Arguments {
  readonly argumentBlocks: Pick<LaneStrings, "words" | "start">;
  /** For each n, the nth `%s` of all lanes. There is no entry where all of them are null. */
  readonly strings: (Strings | undefined)[];
  /** The characters of each `%ls`, by `wideKey`. */
  wideStrings: Map<string, number[]> | undefined;
}

/** Everything that one wave's printf sends. `formats` goes by position in `port.lanes`. */
export interface Request extends Arguments {
  readonly formats: readonly Format[];
}

/** The low half of an argument, or with `half` 1 the high half. */
export function argumentOf(
  { argumentBlocks }: Arguments,
  lane: number,
  format: Format,
  index: number,
  half = 0,
): number {
  const offset = argumentBlocks.start(lane) + (format.offsets[index] as number);
  return (argumentBlocks.words[(offset >> 2) + half] as number) | 0;
}

export function precisionOf(
  request: Arguments,
  lane: number,
  format: Format,
  conversion: Conversion,
): number {
  const index = conversion.precisionArgument;
  return index === NONE ? conversion.style.precision : argumentOf(request, lane, format, index);
}

export function wideKey(lane: number, nth: number): string {
  return `${lane}:${nth}`;
}

/** The device cannot tell how large its arguments are, or which are strings. We read the format and ask. */
export function* receiveRequest(port: Port, cache: FormatCache): Exchange<Request> {
  const formats = askForArguments(port, cache, yield* port.receiveStrings());
  yield;
  const argumentBlocks = yield* port.receiveStrings();
  const rounds = checkArguments(port, formats, argumentBlocks);
  const request: Request = { formats, argumentBlocks, strings: new Array(rounds), wideStrings: undefined };

  for (let nth = 0; nth < rounds; nth++) {
    const wanted = askForStrings(port, request, nth);
    if (wanted) yield;
    request.strings[nth] = wanted ? yield* port.receiveStrings() : undefined;
    if (request.wideStrings) yield* receiveWideStrings(port, request, request.wideStrings, nth);
  }
  askForNoString(port);
  return request;
}

function askForNoString(port: Port): void {
  const { lanes } = port;
  for (let i = 0; i < lanes.length; i++) port.setHalves(lanes[i] as number, STRING_WORD, 0, 0);
}

function askForArguments(port: Port, cache: FormatCache, sources: LaneStrings): Format[] {
  const { lanes } = port;
  const formats = new Array<Format>(lanes.length);
  for (let i = 0; i < lanes.length; i++) {
    const lane = lanes[i] as number;
    const format = cache.get(sources, lane);
    port.setHalves(lane, 0, format.argumentBytes, 0);
    formats[i] = format;
  }
  return formats;
}

/** Returns the most strings that any lane has. */
function checkArguments({ lanes }: Port, formats: readonly Format[], blocks: LaneStrings): number {
  let most = 0;
  for (let i = 0; i < lanes.length; i++) {
    const { argumentBytes, strings } = formats[i] as Format;
    const length = blocks.length(lanes[i] as number);
    if (length !== argumentBytes) {
      throw new RpcError(
        "BAD_LENGTH",
        `${length} bytes of arguments came, but the format takes ${argumentBytes}`,
      );
    }
    most = Math.max(most, strings.length);
  }
  return most;
}

/** Asks each lane for its nth string, and returns whether any lane has one. */
function askForStrings(port: Port, request: Request, nth: number): boolean {
  const { lanes } = port;
  let addressBits = 0;
  for (let i = 0; i < lanes.length; i++) {
    const lane = lanes[i] as number;
    const format = request.formats[i] as Format;
    const conversion = format.strings[nth];
    if (conversion?.wide) request.wideStrings ??= new Map();
    const narrow = conversion !== undefined && !conversion.wide;
    const low = narrow ? argumentOf(request, lane, format, conversion.argument) : 0;
    const high = narrow ? argumentOf(request, lane, format, conversion.argument, 1) : 0;
    port.setHalves(lane, STRING_WORD, low, high);
    addressBits |= low | high;
  }
  return addressBits !== 0;
}

function* receiveWideStrings(
  port: Port,
  request: Request,
  into: Map<string, number[]>,
  nth: number,
): Exchange {
  for (const [i, lane] of port.lanes.entries()) {
    const format = request.formats[i] as Format;
    const conversion = format.strings[nth];
    if (!conversion?.wide) continue;
    const half = (which: number) =>
      BigInt(argumentOf(request, lane, format, conversion.argument, which) >>> 0);
    const address = (half(1) << 32n) | half(0);
    const precision = precisionOf(request, lane, format, conversion);
    if (address !== 0n)
      into.set(wideKey(lane, nth), yield* receiveWideString(port, lane, address, precision));
  }
}

/** The device sends only up to a zero byte, so a wide string comes a few bytes at a time. */
function* receiveWideString(
  port: Port,
  lane: number,
  address: bigint,
  precision: number,
): Exchange<number[]> {
  const bytes: number[] = [];
  const characters: number[] = [];
  while (characters.length !== precision) {
    while (bytes.length < WCHAR_BYTES * (characters.length + 1)) {
      askForNoString(port);
      port.setUint64(lane, STRING_WORD, address + BigInt(bytes.length));
      yield;
      for (const byte of (yield* port.receiveStrings()).of(lane)) bytes.push(byte);
    }
    const at = WCHAR_BYTES * characters.length;
    const character = bytes.slice(at, at + WCHAR_BYTES).reduceRight((value, byte) => value * 256 + byte);
    if (character === 0) break;
    characters.push(character);
  }
  return characters;
}
