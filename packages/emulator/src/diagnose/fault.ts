/** Says why a wave could not go on. */

import { decodeAt } from "../execute/fetch.ts";
import type { Plan } from "../execute/plan.ts";
import type { Wave } from "../execute/wave.ts";
import type { Dim3 } from "../grid.ts";
import { Field, Status } from "../layout.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import { Action, unpackRequest } from "../memory/request.ts";
import { Violation } from "../memory/slow-path.ts";
import { counted, hex } from "../numbers.ts";
import { whyStuck } from "../translate/index.ts";
import { callStackOf, type Focus, Locator } from "./locate.ts";
import { PlainReport, type Report } from "./report.ts";
import type { Symbols } from "./symbols.ts";
import { describeThread } from "./text.ts";

/** Why a kernel could not go on, and which thread it was. */
export interface Fault {
  /** `trap` covers illegal instructions, `memory` stack overflows, and `unsupported` what is not emulated. */
  readonly kind: "trap" | "memory" | "unsupported";
  /** The lines of `report`: the cause, the place, and then the backtrace. */
  readonly message: string;
  readonly pc: bigint;
  readonly block: Dim3;
  readonly thread: Dim3;
  /** What could not be reached. For LDS and stacks it is an offset. */
  readonly address?: bigint;
  /** If the fault is a stack overflow, the size of the stack. */
  readonly overflowedStackBytes?: number;
  /** If the fault is past the end of the block's LDS, the size of that. */
  readonly overflowedLdsBytes?: number;
  /** Its one location is the thread that faulted. */
  readonly report: Report;
}

type Cause = Omit<Fault, "pc" | "block" | "thread" | "report">;

export function faultOf(wave: Wave, plan: Plan, space: HostAddressSpace, symbols: Symbols): Fault {
  const { cause, ...focus } = blame(wave, plan, space);
  const location = new Locator(symbols, plan).locate(wave, focus);
  const report = new PlainReport([cause.message, { location, describe: describeThread }], symbols.images);
  const { block, thread } = location;
  return { ...cause, message: report.lines.join("\n  "), pc: wave.getExact(Field.pc), block, thread, report };
}

function blame(wave: Wave, plan: Plan, space: HostAddressSpace): Focus & { cause: Cause } {
  if (wave.status === Status.stuck) return { cause: stuck(wave, space) };
  if (wave.get(Field.violation) === Violation.fetch)
    return { cause: badJump(wave, space), stack: callStackOf(wave, wave.getExact(Field.jumpedFrom)) };
  return { cause: badAccess(wave, plan, space), lane: wave.get(Field.lane) };
}

function stuck(wave: Wave, space: HostAddressSpace): Cause {
  const instruction = decodeAt(space.memory, wave.pc, wave.variant);
  return (instruction && whyStuck(instruction, wave.variant)) ?? badJump(wave, space);
}

function badJump(wave: Wave, space: HostAddressSpace): Cause {
  const address = wave.getExact(Field.pc);
  const problem = address % 4n === 0n ? space.explain(wave.pc) : "not a multiple of 4";
  return { kind: "memory", address, message: `memory fault: jump to ${hex(address)}, which is ${problem}` };
}

function badAccess(wave: Wave, { ldsBytes, stackBytes }: Plan, space: HostAddressSpace): Cause {
  const { action, bytes } = unpackRequest(wave.get(Field.request));
  const address = wave.getExact(Field.address);
  const verb = action === Action.load ? "read" : action === Action.store ? "write" : "atomic update";
  const access = `${verb} of ${counted(bytes, "byte")}`;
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
    case Violation.lds: {
      const problem = `LDS offset ${hex(address)}, where the block has ${counted(ldsBytes, "byte")}`;
      return { ...fault(problem), overflowedLdsBytes: ldsBytes };
    }
    case Violation.readOnly:
      return fault(`${hex(address)}, which is read-only`);
    case Violation.misaligned:
      return fault(`${hex(address)}, which is not a multiple of ${bytes}`);
    default:
      return fault(`${hex(address)}, which is ${space.explain(Number(address))}`);
  }
}
