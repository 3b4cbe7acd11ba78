import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { constants, layouts } from "../dist/index.js";

const NEWEST = "/opt/rocr-6.3.3/include/hsa";
const OLDEST = "/usr/include/hsa";

/** What gcc says of each claim that it finds false. A name that the header lacks is reported too. */
function falseClaims(include: string, claims: string[]) {
  const input = [
    '#include "hsa_ext_amd.h"',
    '#include "amd_hsa_queue.h"',
    ...claims.map((claim) => `_Static_assert(${claim}, "");`),
  ].join("\n");
  const { stderr, error } = spawnSync(
    "gcc",
    ["-xc", "-fsyntax-only", "-includespawn.h", `-I${include}`, "-"],
    {
      input,
      encoding: "utf8",
    },
  );
  if (error) throw error;
  return [
    ...new Set(
      [...stderr.matchAll(/^(?:<stdin>:(\d+))?.*error: .*/gm)].map(
        ([text, line]) => claims[line - 3] ?? text,
      ),
    ),
  ];
}

const layoutClaims = Object.entries(layouts).flatMap(([name, { size, offsets }]) => [
  `sizeof(${name}) == ${size}`,
  ...Object.entries(offsets).map(([field, offset]) => `__builtin_offsetof(${name}, ${field}) == ${offset}`),
]);

test("gcc agrees with every size, offset and constant", () => {
  const constantClaims = Object.entries(constants).map(([name, value]) => `${name} == ${value}`);
  expect(falseClaims(NEWEST, [...layoutClaims, ...constantClaims])).toEqual([]);
});

test("the oldest runtime lays out alike the fields that it has", () => {
  const newer = /hw_exception|memory_error|caps|scratch_last_used|alt_|amd_queue_t, reserved/;
  const claims = layoutClaims.filter((claim) => !newer.test(claim));
  expect(falseClaims(OLDEST, claims)).toEqual([]);
});

test("the C library's functions that serve as event handlers copy an event's fields", () => {
  const claims = [
    "__builtin_offsetof(posix_spawnattr_t, __flags) == __builtin_offsetof(hsa_amd_event_t, event_type)",
    "__builtin_offsetof(posix_spawnattr_t, __sd) == __builtin_offsetof(hsa_amd_event_t, memory_fault)",
    "sizeof(sigset_t) == 128",
  ];
  expect(falseClaims(NEWEST, claims)).toEqual([]);
});

test("gcc would notice a wrong offset", () => {
  const wrong = "__builtin_offsetof(hsa_queue_t, size) == 20";
  expect(falseClaims(NEWEST, [wrong])).toEqual([wrong]);
});
