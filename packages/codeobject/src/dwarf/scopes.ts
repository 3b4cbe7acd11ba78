// The functions of a compile unit, and the calls that were inlined into them.
import { overLimit } from "../error.ts";
import { limits } from "../limits.ts";
import type { Abbreviation } from "./abbreviations.ts";
import { AddressMap } from "./address-map.ts";
import { AT, TAG } from "./constants.ts";
import { rangesOf } from "./ranges.ts";
import type { Entry, Unit } from "./unit.ts";

/** A function, one inlined call, or the unit around them. Its entry is read only when an address leads near it. */
interface Scope {
  readonly offset: number;
  readonly depth: number;
  readonly children: Scope[];
  childAt?: AddressMap<Scope>;
}

const hasCode = ({ attributes }: Abbreviation) =>
  attributes.some(({ name }) => name === AT.low_pc || name === AT.ranges);

function readScopes(unit: Unit): Scope {
  const root: Scope = { offset: unit.start, depth: -1, children: [] };
  const open = [root];
  unit.walk((abbreviation, offset, depth) => {
    while ((open.at(-1) as Scope).depth >= depth) open.pop();
    const { tag } = abbreviation;
    if ((tag !== TAG.subprogram && tag !== TAG.inlined_subroutine) || !hasCode(abbreviation)) return;
    if (open.length > limits.inlineDepth) {
      throw overLimit(unit.sections.open(".debug_info", offset).place, `${limits.inlineDepth} inlined calls`);
    }
    const scope = { offset, depth, children: [] };
    // A function that is declared within another has its code elsewhere.
    const parent = tag === TAG.subprogram ? root : (open.at(-1) as Scope);
    parent.children.push(scope);
    open.push(scope);
  });
  return root;
}

export class Scopes {
  readonly #unit: Unit;
  readonly #root: Scope;

  constructor(unit: Unit) {
    this.#unit = unit;
    this.#root = readScopes(unit);
  }

  /** The entries of the inlined calls that cover an address, innermost first, and then of their function. */
  at(address: number): Entry[] {
    const entries: Entry[] = [];
    for (let scope = this.#childAt(this.#root, address); scope; scope = this.#childAt(scope, address)) {
      entries.unshift(this.#unit.entryAt(scope.offset));
    }
    return entries;
  }

  #childAt(scope: Scope, address: number): Scope | undefined {
    const unit = this.#unit;
    scope.childAt ??= new AddressMap(scope.children, ({ offset }) => rangesOf(unit, unit.entryAt(offset)));
    return scope.childAt.get(address);
  }
}
