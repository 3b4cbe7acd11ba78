/** A CPU without fused multiply-add must give the same bits. */
import { test, vi } from "vitest";
import { expectResults } from "./cases.ts";
import { FORMATS, floatCases, NAN, negated, plus, times } from "./ieee.ts";
import { evaluate, onTarget } from "./rig.ts";
import { machineRunner } from "./runner.ts";

vi.mock("../../src/wasm/features.ts", async (original) => ({
  ...(await original()),
  hasFusedMultiplyAdd: () => false,
}));

const runner = machineRunner();

test.for(Object.entries(FORMATS))("v_fma_%s", ([type, format]) => {
  const product = (a, b) => times(format.value(a), format.value(b));
  const cancelling = floatCases([format, format], 60).map(([a, b]) => [
    a,
    b,
    format.round(negated(product(a, b))),
  ]);
  // With a tiny addend, a product that lies halfway between two floats shows any second rounding.
  const halfway = [1n, format.sign | 1n].flatMap((tiny) =>
    [1n, 3n].map((odd) => [format.one + odd, format.one + format.quiet, tiny]),
  );
  const cases = [
    ...floatCases([format, format, format]),
    ...cancelling.filter(([, , c]) => c !== NAN),
    ...halfway,
  ];
  const exact = ([a, b, c]) => format.round(plus(product(a, b), format.value(c)));
  onTarget(runner, "gfx10.3", () =>
    expectResults(cases, evaluate(`v_fma_${type}`, cases), exact, format.accepts),
  );
});
