import { expect, test } from "vitest";
import { demangle } from "../src/demangle/index.ts";

test.each([
  ["main", "main"],
  ["_Z1fv", "f()"],
  ["_ZN4demo4tileIfLi10000EEEvPT_i", "void demo::tile<float, 10000>(float*, int)"],
  ["_ZN12_GLOBAL__N_11kEPKfS1_", "(anonymous namespace)::k(float const*, float const*)"],
  ["_Z1fPFviERA3_iM1SKFvvE", "f(void (*)(int), int (&) [3], void (S::*)() const)"],
  ["_Z1fIJiRfEEvDpOT_", "void f<int, float&>(int&&, float&)"],
  ["_Z1kIZ4mainEUliE_EvT_", "void k<main::'lambda'(int)>(main::'lambda'(int))"],
  ["_Z1kPU3AS1KDF16_Dv4_f", "k(_Float16 const AS1*, float vector[4])"],
  ["_Z1kILi2EENSt9enable_ifIXgtT_Li1EEvE4typeEv", "std::enable_if<(2 > 1), void>::type k<2>()"],
  ["_ZN1AIiED2Ev.cold", "A<int>::~A() (.cold)"],
  ["__nv_static_6__ab_cu__Z1ki", "k(int)"],
  ["_Z9short", "_Z9short"],
])("%s", (name, expected) => {
  expect(demangle(name)).toBe(expected);
});

test("the signature can be left out", () => {
  expect(demangle("_ZN4demo4tileIfLi10000EEEvPT_i", { signature: false })).toBe("demo::tile<float, 10000>");
});

test("names that nest or repeat without bound come back as they are", () => {
  const substitution = (index) => `S${index.toString(36).toUpperCase()}_`;
  const doubling = Array.from({ length: 60 }, (_, i) => `S_I${substitution(i).repeat(2)}E`).join("");
  expect(demangle("_Z1f1PIiiES_IS0_S0_E")).toBe("f(P<int, int>, P<P<int, int>, P<int, int>>)");
  for (const name of [`_Z1f1PIiiE${doubling}`, `_Z1f${"P".repeat(50_000)}i`, `_ZN${"1a".repeat(30_000)}E`]) {
    expect(demangle(name)).toBe(name);
  }
});
