/** Each generation's way to add products, as the published models state it: on one element at a time, in doubles. */
import { TRAITS } from "../../src/isa/traits.ts";
import { exponentOf, formatOf, roundTo } from "./narrow-floats.ts";

const sum = (numbers) => numbers.reduce((all, number) => all + number, 0);
const cut = (round, number, grid) => (number === 0 ? 0 : round(number / 2 ** grid) * 2 ** grid);
const topOf = (products) => Math.max(...products.map(({ exponent }) => exponent));
const isNegative = (number) => number < 0 || Object.is(number, -0);
const flush = (number, least = -126) => (Math.abs(number) < 2 ** least ? number * 0 : number);
const chunks = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

function cdna3(products, c, { isByte }) {
  const groups = isByte ? [0, 1].map((parity) => products.filter((_, k) => k % 2 === parity)) : [products];
  const cutSum = (group) => sum(group.map(({ value }) => cut(Math.trunc, value, topOf(group) - 24)));
  const dot = sum(groups.map((group) => cut(Math.floor, cutSum(group), topOf(products) - 24)));
  const top = Math.max(topOf(products), exponentOf(c, -126));
  const old = isByte && exponentOf(c, -126) < top - 25 ? 0 : cut(Math.floor, c, top - 24);
  const total = cut(Math.floor, dot, top - 32) + old;
  return Math.fround(cut(Math.floor, total, exponentOf(total, -126) - 31));
}

function narrowed(total, single, { result }) {
  if (result === "f16") return roundTo(formatOf("f16"), total) + 0;
  return result === "bf16" && Number.isFinite(single)
    ? cut(Math.trunc, single, exponentOf(single, -126) - 7)
    : single;
}

function rdna3(products, c, setting) {
  const old = flush(c);
  const grid = Math.max(topOf(products) - 24, exponentOf(old, setting.result === "f16" ? -14 : -999) - 26);
  const units = [old, ...products.map(({ value }) => value)].map((term) => {
    const magnitude = Math.trunc(Math.abs(term) / 2 ** grid);
    return isNegative(term) === isNegative(c) ? magnitude : -magnitude - 1;
  });
  const signed = isNegative(c) ? -sum(units) : sum(units);
  return narrowed(signed * 2 ** grid, Math.fround(flush(Math.fround(signed) * 2 ** grid)) + 0, setting);
}

function rdna4(products, c, setting) {
  const isHalf = setting.result === "f16";
  const grid = Math.max(topOf(products) - 24, exponentOf(c, isHalf ? -14 : -126) - 26);
  const groups = chunks(products, setting.isByte ? 4 : 2).map((group) =>
    cut(Math.floor, sum(group.map(({ value }) => cut(Math.floor, value, topOf(group) - 24))), grid),
  );
  const isDropped = Math.abs(c) < 2 ** grid && !(isHalf && grid <= -14);
  const total = sum(groups) + (isDropped ? 0 : cut(Math.floor, c, grid));
  return narrowed(total, Math.fround(total) + 0, setting);
}

function pairwise(products, c, { model }) {
  const kept = (number) => (model === "cdna2" ? flush(Math.fround(number)) : Math.fround(number));
  const tree = (terms) =>
    kept(terms.length === 1 ? terms[0].value + 0 : sum(chunks(terms, terms.length / 2).map(tree)));
  return kept(kept(c) + tree(products));
}

/** The element of D for a row of A and a column of B. `perLane` is how many of those factors one lane holds. */
export function dotByModel(generation, { factors, result }, row, column, c, perLane) {
  const model = TRAITS[generation].sums;
  const isByte = factors[0] === "fp8" || factors[0] === "bf8";
  const factor = (number, side) => {
    const least = 1 - formatOf(factors[side], generation).bias;
    const value = model === "cdna2" ? flush(number, least) : model === "rdna3" ? flush(number) : number;
    return { value, exponent: value === 0 ? Number.NEGATIVE_INFINITY : exponentOf(value, least) };
  };
  const products = row.map((number, k) => {
    const [a, b] = [factor(number, 0), factor(column[k], 1)];
    const value = a.value * b.value;
    const overflows = model === "cdna3" && Math.abs(value) >= 2 ** 128;
    return { value: overflows ? value * Number.POSITIVE_INFINITY : value, exponent: a.exponent + b.exponent };
  });
  const [step, size] = {
    cdna3: [cdna3, isByte ? 16 : factors[0] === "xf32" ? 4 : 8],
    rdna3: [rdna3, 2],
    rdna4: [rdna4, isByte ? 8 : 4],
  }[model] ?? [pairwise, perLane];
  return chunks(products, size).reduce((old, group) => {
    const plain = sum(group.map(({ value }) => value)) + old;
    return Number.isFinite(plain) || step === pairwise ? step(group, old, { model, isByte, result }) : plain;
  }, c);
}
