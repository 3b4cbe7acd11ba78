/**
 * The scheduler's inner loop, in WebAssembly. Most waves are a few dozen instructions long, so starting them, taking
 * them through barriers and retiring them must cost a few nanoseconds, which rules out a return to JavaScript.
 */

import type { Core } from "../execute/core.ts";
import { Field, Status } from "../layout.ts";
import { Local, load, store } from "../translate/emit.ts";
import { Scalar, type ScalarLike } from "../values/index.ts";
import { type Callee, call, Type } from "../wasm/expression.ts";
import { FunctionBuilder } from "../wasm/function.ts";
import { compile } from "../wasm/module.ts";
import { Header } from "./residency.ts";
import { defineStart, forEachWave } from "./start-code.ts";
import { Index } from "./templates.ts";

/** A wave is preempted after this many instructions. */
export const QUANTUM = 4096;
/** Switching to a wave counts as this many instructions, so that a turn of nothing else still ends. */
export const SWITCH_COST = 16;

export const TurnEnd = {
  /** The slot's last workgroup has finished. */
  empty: 0,
  /** The workgroup in the slot has used up its turn, or waits for something outside it. */
  occupied: 1,
  /** The wave at `Header.running` needs a translation, or has faulted. */
  interrupted: 2,
} as const;
export type TurnEnd = (typeof TurnEnd)[keyof typeof TurnEnd];

/** Each function takes the address of a slot. */
export interface TurnCode {
  start(slot: number): void;
  /** Lets go the waves at a barrier that every living wave has reached. Returns 1 if there were any. */
  passBarrier(slot: number): number;
  /**
   * Runs the waves in rotation, from `firstWave` on. When a workgroup finishes it starts the next, until the turn has
   * done `turnWork` instructions. After an interruption, or an exception from a wave, it is called with the next wave.
   */
  run(slot: number, firstWave: number, turnWork: number): TurnEnd;
}

const compiled = new WeakMap<Core, TurnCode>();

export function turnCodeFor(core: Core): TurnCode {
  const code = compiled.get(core) ?? compileTurnCode(core);
  compiled.set(core, code);
  return code;
}

function compileTurnCode({ cache, memory, watching }: Core): TurnCode {
  const runWave: Callee = { parameters: [Type.i32], result: Type.i32, implementation: cache.run };
  const [start, passBarrier] = [defineStart(), definePassBarrier()];
  const event = (implementation: (wave: number) => void): Callee => ({
    parameters: [Type.i32],
    result: Type.none,
    implementation,
  });
  const probes = watching && {
    blockEnded: event((wave) => watching.blockEnded(wave)),
    blockStarted: event((wave) => watching.blockStarted(wave)),
  };
  const run = compile(defineRun({ runWave, start, passBarrier, probes }), { memory: memory.wasm });
  return { run, start: start.implementation, passBarrier: passBarrier.implementation } as TurnCode;
}

/** A set of statuses has a bit for each. */
const setOf = (...statuses: Status[]) => statuses.reduce<number>((set, status) => set | (1 << status), 0);
const bitOf = (status: Scalar) => Scalar.of(1).shl(status);

const RUNNABLE = setOf(Status.ready, Status.sleeping);
const INTERRUPTING = setOf(Status.untranslated, Status.stuck, Status.badAccess);

function definePassBarrier(): FunctionBuilder {
  const code = new FunctionBuilder("pass barrier", { parameters: [Type.i32], result: Type.i32 });
  const slot = new Local(code.parameter(0));
  const [fewest, isAnyAlive, hasPassed] = [Local.declare(code), Local.declare(code), Local.declare(code)];
  forEachWave(code, slot, (wave) => {
    const arrivals = load(wave, Field.arrivals);
    // Counts are compared by their difference, so that they may wrap.
    const isFewer = isAnyAlive.isZero().or(arrivals.sub(fewest).ltSigned(0));
    code.if(load(wave, Field.status).ne(Status.ended).and(isFewer).node, () =>
      code.emitTogether([fewest.set(arrivals), isAnyAlive.set(1)]),
    );
  });
  forEachWave(code, slot, (wave) => {
    const mayPass = load(wave, Field.status).eq(Status.atBarrier).and(load(wave, Field.arrivals).eq(fewest));
    code.if(mayPass.node, () =>
      code.emitTogether([store(wave, Field.status, Scalar.of(Status.ready)), hasPassed.set(1)]),
    );
  });
  code.return(hasPassed.node);
  return code;
}

interface Callees extends Record<"runWave" | "start" | "passBarrier", Callee> {
  /** These are given a workgroup's first wave, when one follows another within a turn. */
  readonly probes: Record<"blockEnded" | "blockStarted", Callee> | undefined;
}

function defineRun(callees: Callees): FunctionBuilder {
  const code = new FunctionBuilder("run turn", {
    parameters: [Type.i32, Type.i32, Type.i32],
    result: Type.i32,
  });
  const [slot, wave, turnWork] = [0, 1, 2].map((at) => new Local(code.parameter(at))) as [
    Local,
    Local,
    Local,
  ];
  const header = (field: number) => load(slot, field);
  const setHeader = (field: number, value: Scalar) => code.emit(store(slot, field, value));
  const addToHeader = (field: number, value: ScalarLike) => setHeader(field, header(field).add(value));
  const endIf = (condition: Scalar, end: TurnEnd) =>
    code.if(condition.node, () => code.return(Scalar.of(end).node));

  const index = header(Header.templates);
  const firstWave = slot.add(Header.bytes);
  const stride = Local.holding(code, load(index, Index.waveBytes));
  const end = Local.holding(code, firstWave.add(load(index, Index.groupBytes)));
  /** A pass that starts part of the way through knows nothing of the earlier waves, so another must follow it. */
  const isPartial = Local.holding(code, wave.ne(firstWave));
  /** The statuses of this pass: those of all its waves, and those of the waves that ran. */
  const [seen, ran] = [Local.declare(code), Local.declare(code)];

  const visitWave = () => {
    const status = Local.holding(code, load(wave, Field.status));
    code.if(bitOf(status).and(RUNNABLE).node, () => {
      setHeader(Header.running, wave);
      code.emit(store(wave, Field.fuel, Scalar.of(QUANTUM)));
      code.emit(status.set(new Scalar(call(callees.runWave, [wave.node]))));
      code.emit(store(wave, Field.status, status));
      endIf(bitOf(status).and(INTERRUPTING), TurnEnd.interrupted);
      addToHeader(Header.work, Scalar.of(QUANTUM + SWITCH_COST).sub(load(wave, Field.fuel)));
      code.emit(ran.set(ran.or(bitOf(status))));
    });
    code.emit(seen.set(seen.or(bitOf(status))));
  };

  const startNextGroup = () => {
    addToHeader(Header.finished, 1);
    endIf(header(Header.remaining).isZero().or(header(Header.work).ge(turnWork)), TurnEnd.empty);
    addToHeader(Header.remaining, -1);
    if (callees.probes) code.emit(call(callees.probes.blockEnded, [firstWave.node]));
    code.block((advanced) => {
      for (const axis of [0, 4, 8]) {
        addToHeader(Header.position + axis, 1);
        code.jumpIf(header(Header.position + axis).ne(load(index, Index.groups + axis)).node, advanced);
        setHeader(Header.position + axis, Scalar.of(0));
      }
    });
    code.emit(call(callees.start, [slot.node]));
    if (callees.probes) code.emit(call(callees.probes.blockStarted, [firstWave.node]));
    setHeader(Header.workLimit, header(Header.work).add(turnWork));
  };

  const goOnWithGroup = () => {
    const isAwake = Local.holding(code, ran.and(~setOf(Status.sleeping)));
    code.if(seen.and(setOf(Status.atBarrier)).node, () =>
      code.emit(isAwake.set(isAwake.or(new Scalar(call(callees.passBarrier, [slot.node]))))),
    );
    setHeader(Header.wasAwake, header(Header.wasAwake).or(isAwake));
    const isSpent = header(Header.work).ge(header(Header.workLimit));
    endIf(isAwake.or(isPartial).isZero().or(isSpent), TurnEnd.occupied);
  };

  code.loop((nextPass) => {
    code.block((passEnd) =>
      code.loop((nextWave) => {
        code.jumpIf(wave.eq(end).node, passEnd);
        visitWave();
        code.emit(wave.set(wave.add(stride)));
        code.jump(nextWave);
      }),
    );
    code.if(seen.eq(setOf(Status.ended)).and(isPartial.isZero()).node, startNextGroup, goOnWithGroup);
    code.emitTogether([wave.set(firstWave), isPartial.set(0), seen.set(0), ran.set(0)]);
    code.jump(nextPass);
  });
  return code;
}
