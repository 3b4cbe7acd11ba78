/**
 * Finds the accesses whose address is always one address constant plus offsets. LLVM makes each such constant with an
 * `s_getpc_b64`, so this follows the low dword of each of those through a function's moves and additions.
 */

import { STT } from "@gpu/codeobject";
import type { Instruction, LoadedImage, Operand, Site } from "@gpu/emulator";
import type { Variable } from "../heap/variables.ts";

/** One address constant. A correct program reaches only one variable through it. */
export interface Origin {
  /** The first variable that was reached. */
  variable?: Variable;
}

/** The registers that hold an origin plus an offset on every path to an instruction. Vector ones count from 256. */
type Holders = Map<number, Origin>;

const FIRST_VECTOR = 256;
/** A larger function would take longer to analyse than most runs take. */
const MAX_FUNCTION_BYTES = 2 ** 16;

/** The operations that pass an address on, with the sources in which it can be. */
const CARRIERS: Readonly<Record<string, readonly number[]>> = {
  s_mov_b32: [0],
  s_mov_b64: [0],
  v_mov_b32: [0],
  v_mov_b64: [0],
  s_add_u32: [0, 1],
  s_add_nc_u64: [0, 1],
  v_add_co_u32: [0, 1],
  v_lshl_add_u64: [2],
  v_mad_u64_u32: [2],
  v_mad_i64_i32: [2],
};

export class Origins {
  readonly #image: LoadedImage;
  /** By the address of each function that has been analysed, and then by the address of each access. */
  readonly #functions = new Map<number, ReadonlyMap<number, Origin | undefined>>();

  constructor(image: LoadedImage) {
    this.#image = image;
  }

  of(access: Site): Origin | undefined {
    const { image, base } = this.#image;
    const offset = access.pc - base;
    const symbol = image.elf.symbols.find(
      ({ type, value, size }) => type === STT.FUNC && offset >= value && offset < Number(value) + size,
    );
    if (!symbol || symbol.size > MAX_FUNCTION_BYTES) return undefined;
    const start = base + Number(symbol.value);
    if (!this.#functions.has(start))
      this.#functions.set(start, analyse(access.at(start), start + symbol.size));
    return this.#functions.get(start)?.get(access.pc);
  }
}

function analyse(entry: Site | undefined, end: number): Map<number, Origin | undefined> {
  const ofAccess = new Map<number, Origin | undefined>();
  const code: Site[] = [];
  for (let site = entry; site && site.pc < end; site = site.next) code.push(site);
  if (!entry || code.some(({ instruction }) => defeatsAnalysis(instruction))) return ofAccess;

  const constants = new Map(code.map((site) => [site, {} as Origin]));
  const joins = new Set(code.map(({ target }) => target));
  const atJoin = new Map<Site, Holders>([[entry, new Map()]]);
  const pending = [entry];
  const flowTo = (site: Site, holders: Holders) => {
    const earlier = atJoin.get(site);
    const common = new Map(
      [...holders].filter(([register, origin]) => !earlier || earlier.get(register) === origin),
    );
    if (earlier?.size === common.size || !constants.has(site)) return;
    atJoin.set(site, common);
    pending.push(site);
  };

  for (let start = pending.pop(); start; start = pending.pop()) {
    const holders = new Map(atJoin.get(start));
    for (let site: Site | undefined = start; site && site.pc < end; site = fallThroughOf(site)) {
      if (site !== start && joins.has(site)) {
        flowTo(site, holders);
        break;
      }
      const { instruction, target } = site;
      if (instruction.kind === "memory")
        ofAccess.set(site.pc, originOf(holders, instruction.base ?? instruction.address));
      step(holders, instruction, constants.get(site) as Origin);
      if (target && instruction.operation.flow !== "call") flowTo(target, holders);
    }
  }
  return ofAccess;
}

function fallThroughOf({ instruction, next }: Site): Site | undefined {
  return ["jump", "indirectJump", "end"].includes(instruction.operation.flow) ? undefined : next;
}

/** A long branch has an unknown target, and an indexed move writes an unknown register. */
function defeatsAnalysis(instruction: Instruction): boolean {
  if (instruction.kind !== "alu") return false;
  const { flow, kind, implicit } = instruction.operation;
  const isReturn = registerOf(instruction.src[0]) === 30;
  return (flow === "indirectJump" && !isReturn) || (kind === "control" && implicit === "m0");
}

function step(holders: Holders, instruction: Instruction, own: Origin): void {
  const { name, flow, writesExec } = instruction.operation;
  const written = destinationsOf(instruction);
  const result = name === "s_getpc_b64" ? own : carriedBy(holders, instruction);
  if (flow === "call" || flow === "indirectCall") holders.clear();
  for (const operand of written) {
    const first = registerOf(operand);
    for (let dword = 0; first !== undefined && dword < operand.dwords; dword++) holders.delete(first + dword);
  }
  // Lanes that become active again may hold anything in their vector registers.
  const changesExec =
    writesExec || written.some((each) => each.kind === "special" && each.name.startsWith("exec_"));
  if (changesExec && !name.startsWith("s_and_saveexec"))
    for (const register of holders.keys()) if (register >= FIRST_VECTOR) holders.delete(register);
  const destination = registerOf(written[0]);
  if (result && destination !== undefined) holders.set(destination, result);
}

function carriedBy(holders: Holders, instruction: Instruction): Origin | undefined {
  if (instruction.kind !== "alu" || instruction.dpp) return undefined;
  const sources = CARRIERS[instruction.operation.name] ?? [];
  const found = sources.flatMap((at) => originOf(holders, instruction.src[at]) ?? []);
  return found.length === 1 ? found[0] : undefined;
}

function destinationsOf(instruction: Instruction): readonly Operand[] {
  if (instruction.kind === "dual") return instruction.halves.flatMap(({ dst }) => dst);
  if (instruction.kind === "memory") return instruction.dst ? [instruction.dst] : [];
  return instruction.kind === "alu" ? instruction.dst : [];
}

function originOf(holders: Holders, operand: Operand | undefined): Origin | undefined {
  return holders.get(registerOf(operand) ?? -1);
}

function registerOf(operand: Operand | undefined): number | undefined {
  if (operand?.kind === "sgpr") return operand.index;
  return operand?.kind === "vgpr" ? FIRST_VECTOR + operand.index : undefined;
}
