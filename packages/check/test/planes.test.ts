/** A plane of runs holds what an array with an entry for each byte would. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../src/budget.ts";
import { Arena } from "../src/races/arena.ts";
import { Pieces } from "../src/races/pieces.ts";
import { HEADER_WORDS, Planes, Side } from "../src/races/planes.ts";

const PAGE = 4096;

/** The first ranges are coarse as a rule, so that later ones refine the cells. */
const range = fc
  .tuple(fc.constantFrom(1, 4, 4, 32, 128, 128), fc.nat(70), fc.integer({ min: 1, max: 70 }))
  .map(([unit, first, count]) => {
    const from = (first * unit) % PAGE;
    return [from, Math.min(from + count * unit, PAGE)];
  });
const accesses = fc.array(fc.array(range, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 8 });

const umpire = { choose: (entry, left, right) => (entry + left + 2 * right) % 3 };

function piecesOf(ranges, entry) {
  const pieces = new Pieces();
  for (const [from, to] of ranges) pieces.add(from, to, entry);
  return pieces;
}

function newPlane() {
  const planes = new Planes(new Arena(new Budget()));
  // An earlier launch has left its entries behind.
  planes.arena.words.fill(-1);
  return { planes, plane: planes.arena.take(HEADER_WORDS, HEADER_WORDS) };
}

function expectEntries({ planes, plane }, model, [start, end]) {
  const bytes = model.slice(start, end).map(() => []);
  const meet = (entry, from, to) => {
    for (let at = from; at < to; at++) bytes[at - start].push(entry);
  };
  planes.visit(plane, piecesOf([[start, end]], 0), { meet });
  expect(bytes.join(" ")).toBe(
    model
      .slice(start, end)
      .map((entries) => entries.filter(Boolean))
      .join(" "),
  );
}

test("the last entry for each byte stays", () => {
  const property = fc.property(accesses, range, (accesses, probed) => {
    const { planes, plane } = newPlane();
    const model = Array(PAGE).fill([0]);
    accesses.forEach((ranges, at) => {
      planes.replace(plane, piecesOf(ranges, at + 1));
      for (const [from, to] of ranges) model.fill([at + 1], from, to);
    });
    for (const each of [[0, PAGE], probed]) expectEntries({ planes, plane }, model, each);
    expect(planes.entryAt(plane, probed[0])).toBe(model[probed[0]][0]);

    planes.erase(plane, 128, 512);
    expectEntries({ planes, plane }, model.fill([0], 128, 512), [0, PAGE]);
    planes.clear(plane);
    expectEntries({ planes, plane }, model.fill([0]), [0, PAGE]);
  });
  fc.assert(property);
});

test("each byte's pair gives way as the umpire says", () => {
  const property = fc.property(accesses, range, (accesses, probed) => {
    const { planes, plane } = newPlane();
    const model = Array(PAGE).fill([0, 0]);
    accesses.forEach((ranges, at) => {
      const entry = at + 1;
      planes.offer(plane, piecesOf(ranges, entry), umpire);
      for (const [from, to] of ranges) {
        for (let byte = from; byte < to; byte++) {
          const side = model[byte][0] === 0 ? Side.left : umpire.choose(entry, ...model[byte]);
          if (side !== Side.neither) model[byte] = model[byte].with(side, entry);
        }
      }
    });
    for (const each of [[0, PAGE], probed]) expectEntries({ planes, plane }, model, each);
  });
  fc.assert(property);
});
