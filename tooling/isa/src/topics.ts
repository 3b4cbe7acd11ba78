/** How the lists of instructions are divided for a reader. */
import type { Operation } from "@gpu/emulator/internal";

export interface Topic {
  readonly title: string;
  readonly summary: string;
  holds(operation: Operation): boolean;
}

const topic = (title: string, summary: string, holds: Topic["holds"]): Topic => ({ title, summary, holds });

const laneWise =
  (pattern: RegExp) =>
  ({ kind, name }: Operation) =>
    kind === "lane" && pattern.test(name);

/** An operation belongs to the first that holds it. */
export const TOPICS: readonly Topic[] = [
  topic(
    "Matrix products",
    "All the lanes of a wave work together to multiply two small matrices and add a third. [Matrix instructions](../reference/matrix-instructions.md) has the details.",
    ({ matrix }) => matrix !== undefined,
  ),
  topic(
    "Dot products",
    "Each lane multiplies a few pairs of narrow numbers, and adds the products to a sum.",
    laneWise(/^v_dot/),
  ),
  topic(
    "Elementary functions",
    "Each lane takes a reciprocal, a root, a power or logarithm of two, a sine or a cosine.",
    ({ name }) => /^v_(s_)?(rcp|rsq|sqrt|exp|log|sin|cos)_/.test(name),
  ),
  topic(
    "Comparisons",
    "Each lane sets its own bit of a mask. The `v_cmpx` forms also make the lanes that fail inactive.",
    laneWise(/^v_cmp/),
  ),
  topic("Conversions", "Each lane converts a number to the first type in the name.", laneWise(/^v_cvt_/)),
  topic("Floating-point arithmetic", "Each lane computes with its own floats.", laneWise(/_b?f\d+/)),
  topic("Integers, bits and moves", "Each lane computes with its own integers.", laneWise(/./)),
  topic(
    "Between lanes",
    "These read a value from another lane, or write one there.",
    ({ kind }) => kind === "wave",
  ),
  topic("Scalar arithmetic", "These compute one value for the whole wave.", ({ kind }) => kind === "scalar"),
  topic(
    "Scalar memory",
    "These access one address for the whole wave, as when a kernel reads its arguments.",
    ({ memory }) => memory?.space === "scalar",
  ),
  topic(
    "Shared memory",
    "Each lane loads, stores or atomically updates a place in its block's LDS.",
    ({ memory }) => memory?.space === "lds",
  ),
  topic(
    "Global memory and the stack",
    "Each lane loads, stores or atomically updates a place of its own. `global` forms reach global memory, `scratch` forms the stack, and `flat` forms either of those or LDS. `buffer` forms check a range first.",
    ({ kind }) => kind === "memory",
  ),
  topic(
    "Waits and caches",
    "On a GPU these wait for earlier accesses, or manage its caches. On the emulator each access is complete at once, so they matter only to the [checks](../reference/checks.md).",
    ({ kind }) => kind === "wait" || kind === "fence",
  ),
  topic(
    "Hints",
    "These change only how long a GPU takes, so the emulator passes over them.",
    ({ kind }) => kind === "hint",
  ),
  topic("Control", "These branch, call, meet at barriers, or change the wave's own settings.", () => true),
];
