/** Says why a wave stopped, and where the waves are. */

import { decodeAt } from "../execute/fetch.ts";
import type { Dim3, Plan } from "../execute/plan.ts";
import type { Wave } from "../execute/wave.ts";
import { coordinates, sizeOfGroup } from "../execute/workgroup.ts";
import { Field, Status } from "../layout.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import { Action, unpackRequest } from "../memory/request.ts";
import { Violation } from "../memory/slow-path.ts";
import { counted, hex } from "../numbers.ts";
import { refusalOf } from "../translate/coverage.ts";
import type { CodePlace, Symbols } from "./symbols.ts";

export interface Fault {
  /** `trap` covers illegal instructions, `memory` stack overflows, and `unsupported` what is not emulated. */
  readonly kind: "trap" | "memory" | "unsupported";
  /** The cause on the first line, then the place. */
  readonly message: string;
  readonly pc: bigint;
  readonly block: Dim3;
  readonly thread: Dim3;
  /** What could not be reached. For LDS and stacks it is an offset. */
  readonly address?: bigint;
  /** If the fault is a stack overflow, the size of the stack. */
  readonly overflowedStackBytes?: number;
}

type Cause = Pick<Fault, "kind" | "message" | "address" | "overflowedStackBytes">;

/** A timeout lists this many places, most crowded first. */
const MAX_PLACES = 12;

const triple = (values: Dim3) => `(${values.join(", ")})`;

export class Reporter {
  readonly #space: HostAddressSpace;
  readonly #symbols: Symbols;
  readonly #plan: Plan;

  constructor(space: HostAddressSpace, symbols: Symbols, plan: Plan) {
    this.#space = space;
    this.#symbols = symbols;
    this.#plan = plan;
  }

  fault(wave: Wave): Fault {
    const isAccess = wave.status === Status.badAccess;
    const isFetch = isAccess && wave.get(Field.violation) === Violation.fetch;
    const cause = isFetch ? this.#badJump(wave) : isAccess ? this.#badAccess(wave) : this.#stuck(wave);
    const { block, thread } = this.#whose(
      wave,
      isAccess && !isFetch ? wave.get(Field.lane) : firstActiveLane(wave),
    );
    const [{ name, lines }] = this.#symbols.places([isFetch ? wave.getWide(Field.jumpedFrom) : wave.pc]) as [
      CodePlace,
    ];
    const kernel = this.#symbols.kernelName(this.#plan.descriptor);
    const place = `in kernel ${kernel}, at ${name}, block ${triple(block)}, thread ${triple(thread)}`;
    const message = [cause.message, place, ...lines.map((line) => `at ${line}`)].join("\n  ");
    return { ...cause, message, pc: wave.getExact(Field.pc), block, thread };
  }

  /** A line for each place that has waves. */
  whereabouts(waves: readonly Wave[]): string[] {
    const byPc = new Map<number, Wave[]>();
    for (const wave of waves) byPc.set(wave.pc, [...(byPc.get(wave.pc) ?? []), wave]);
    const crowds = [...byPc].sort(([, a], [, b]) => b.length - a.length);
    const shown = crowds.slice(0, MAX_PLACES);
    const places = this.#symbols.places(shown.map(([pc]) => pc));
    const kernel = this.#symbols.kernelName(this.#plan.descriptor);

    const lines = shown.map(([, crowd], index) => {
      const first = crowd[0] as Wave;
      const { name, lines: source } = places[index] as CodePlace;
      const { block, thread } = this.#whose(first, firstActiveLane(first));
      const doing = first.status === Status.atBarrier ? "at a barrier before" : "at";
      const who = `${crowd.length > 1 ? "such as " : ""}block ${triple(block)}, thread ${triple(thread)}`;
      return `${counted(crowd.length, "wave")} of kernel ${kernel} ${doing} ${name}${source[0] ? ` (${source[0]})` : ""}: ${who}`;
    });
    const others = crowds.slice(MAX_PLACES).flatMap(([, crowd]) => crowd);
    return others.length > 0 ? [...lines, `${counted(others.length, "wave")} elsewhere`] : lines;
  }

  #whose(wave: Wave, lane: number): { block: Dim3; thread: Dim3 } {
    const position = (index: number) => wave.get(Field.position + 4 * index);
    const block: Dim3 = [position(0), position(1), position(2)];
    return {
      block,
      thread: coordinates(position(3) * wave.size + (lane % wave.size), sizeOfGroup(this.#plan, block)),
    };
  }

  #stuck(wave: Wave): Cause {
    const { generation, waveSize } = this.#plan;
    const instruction = decodeAt(this.#space.memory, wave.pc, wave.variant);
    if (!instruction) return this.#badJump(wave);
    const { mnemonic, kind } = instruction;
    if (kind === "illegal")
      return { kind: "trap", message: `illegal instruction: ${mnemonic}, on ${generation}` };
    if (mnemonic === "s_code_end")
      return { kind: "trap", message: "illegal instruction: ran past the end of the code" };
    if (mnemonic === "s_trap" || mnemonic === "s_sethalt")
      return { kind: "trap", message: `trap: the program ran ${mnemonic}` };
    const refusal = refusalOf(instruction, generation, waveSize) ?? "is not emulated in this mode";
    return { kind: "unsupported", message: `the instruction ${mnemonic} ${refusal}` };
  }

  #badJump(wave: Wave): Cause {
    const address = wave.getExact(Field.pc);
    const problem = address % 4n === 0n ? this.#space.explain(wave.pc) : "not a multiple of 4";
    return { kind: "memory", address, message: `memory fault: jump to ${hex(address)}, which is ${problem}` };
  }

  #badAccess(wave: Wave): Cause {
    const { action, bytes } = unpackRequest(wave.get(Field.request));
    const address = wave.getExact(Field.address);
    const verb = action === Action.load ? "read" : action === Action.store ? "write" : "atomic update";
    const access = `${verb} of ${counted(bytes, "byte")}`;
    const { ldsBytes, stackBytes } = this.#plan;
    const fault = (problem: string): Cause => ({
      kind: "memory",
      address,
      message: `memory fault: ${access} at ${problem}`,
    });
    switch (wave.get(Field.violation)) {
      case Violation.stack: {
        // An offset that no stack could reach comes from a bad index or pointer, and a larger stack would not help.
        if (address >= 2n ** 31n)
          return fault(`stack offset ${BigInt.asIntN(32, address)}, which is before its start`);
        const message = `stack overflow: ${access} at offset ${hex(address)} of a stack of ${stackBytes} bytes`;
        return { kind: "memory", address, message, overflowedStackBytes: stackBytes };
      }
      case Violation.lds:
        return fault(`LDS offset ${hex(address)}, where the block has ${counted(ldsBytes, "byte")}`);
      case Violation.readOnly:
        return fault(`${hex(address)}, which is read-only`);
      case Violation.misaligned:
        return fault(`${hex(address)}, which is not a multiple of ${bytes}`);
      default:
        return fault(`${hex(address)}, which is ${this.#space.explain(Number(address))}`);
    }
  }
}

function firstActiveLane(wave: Wave): number {
  const exec = wave.getExact(Field.exec);
  return (exec & -exec).toString(2).length - 1;
}
