/** The spans that WebAssembly joins are those that a plain loop over the lanes finds. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { SpanList } from "../src/execute/span-list.ts";
import { createMemory, Memory } from "../src/memory/memory.ts";

const list = SpanList.of(new Memory(createMemory()));

/** Each lane mostly goes on as the one before did, so that spans of every length come up. */
const move = fc.constantFrom(...Array(12).fill("again"), "next", "same", "jump", "otherHigh");
const mask = fc.oneof(fc.constantFrom(-1, -1, 0, 0xffff, 1 << 31), fc.integer());
const access = fc.record({
  moves: fc.array(move, { minLength: 64, maxLength: 64 }),
  first: fc.constantFrom(0, 64, 2 ** 31 - 40, 2 ** 32 - 40),
  bytes: fc.constantFrom(1, 4, 12, 16),
  shared: fc.constantFrom(0, 24, 2 ** 32 - 100, 2 ** 40),
  form: fc.constantFrom("offset", "dword", "wide"),
  active: fc.tuple(mask, mask),
});

function registersOf({ moves, first, bytes }) {
  let [low, high, last] = [first, 7, "next"];
  return moves.map((each) => {
    last = each === "again" ? last : each;
    low = (low + { next: bytes, same: 0, jump: 40, otherHigh: bytes }[last]) % 2 ** 32;
    high += Number(last === "otherHigh");
    return { low, high };
  });
}

function join(access) {
  const { bytes, shared, form, active } = access;
  registersOf(access).forEach(({ low, high }, lane) => {
    list.spareRows[lane] = low;
    list.spareRows[64 + lane] = high;
  });
  const [lows, highs] = [SpanList.SPARE_ROWS, form === "wide" ? SpanList.SPARE_ROWS + 256 : 0];
  const count = list.join(lows, highs, ...active, bytes, shared, shared | 0, Number(form === "offset"));
  return Array.from({ length: count }, (_, span) => ({
    address: list.addresses[span],
    length: list.lengths[span],
    first: list.firstLanes[span],
    lanes: list.laneCounts[span],
  }));
}

function placesOf(access) {
  const { shared, form, active } = access;
  return registersOf(access).flatMap(({ low, high }, lane) => {
    const address = {
      offset: (shared + low) % 2 ** 32,
      dword: shared + low,
      wide: shared + low + high * 2 ** 32,
    }[form];
    return (active[lane >> 5] >>> lane) & 1 ? { lane, address } : [];
  });
}

test("the spans have each active lane's address, and the extent has them all", () => {
  const property = fc.property(access, (access) => {
    const { bytes } = access;
    const places = placesOf(access);
    const found = join(access).flatMap(({ address, length, first, lanes }) => {
      expect([bytes, lanes * bytes]).toContain(length);
      const stride = length === bytes ? 0 : bytes;
      return Array.from({ length: lanes }, (_, nth) => ({
        lane: first + nth,
        address: address + nth * stride,
      }));
    });
    expect(found).toEqual(places);
    const addresses = places.map(({ address }) => address);
    if (places.length > 0)
      expect([...list.extent]).toEqual([Math.min(...addresses), Math.max(...addresses) + bytes]);
  });
  fc.assert(property, { numRuns: 500 });
});

test.each(["next", "same"])("64 lanes that each take the %s element are one span", (each) => {
  const moves = Array(64).fill(each);
  expect(join({ moves, first: 0, bytes: 4, shared: 0, form: "wide", active: [-1, -1] })).toHaveLength(1);
});
