/** Makes the instruction table's row for each operation, from its name and from the meanings that the emulator has. */
import {
  atomicUpdates,
  ENCODINGS,
  type Flow,
  type Generation,
  kindsOfMeaning,
  type MemoryEffect,
  type Operation,
  type Traffic,
} from "@gpu/emulator/internal";
import { LLVM_RELEASE } from "./llvm.ts";
import { matrixShapeOf } from "./matrix.ts";
import { canonicalName } from "./names.ts";
import { opcodesKnownTo } from "./opcode-tables.ts";
import { refusalOf } from "./refusals.ts";

type Row = Omit<Operation, "name" | "flow"> & { readonly flow?: Flow };
type Rules<Value> = readonly (readonly [RegExp, Value])[];

const firstMatch = <Value>(rules: Rules<Value>, name: string): Value | undefined =>
  rules.find(([pattern]) => pattern.test(name))?.[1];

const FLOWS: Rules<Flow> = [
  [/^s_cbranch_(scc|vcc|exec|cdbg)/, "branch"],
  [/^s_branch$/, "jump"],
  [/^s_call_/, "call"],
  [/^s_setpc_/, "indirectJump"],
  [/^s_swappc_/, "indirectCall"],
  [/^s_(sleep|barrier$|barrier_wait)|^ds_gws_(barrier|sema_p)$/, "pause"],
  [/^s_(round_mode|denorm_mode|set_gpr_idx_(on|off)|icache_inv|setvskip)$/, "modeChange"],
  [/^s_(endpgm|code_end)$/, "end"],
];

const IMPLICIT: Rules<NonNullable<Operation["implicit"]>> = [
  [/^s_cbranch_scc/, "scc"],
  [/^s_cbranch_vcc|^v_div_fmas_|^s_getreg_/, "vcc"],
  [/^s_cbranch_exec/, "exec"],
  [/^._movrel|^s_set_gpr_idx_(on|idx|mode)|^ds_gws_/, "m0"],
];

const TRAFFIC: Rules<Traffic> = [
  [/^ds_/, "lds"],
  [/^s_(mem(real)?time|sendmsg)/, "scalar"],
];

const BARRIERS = {
  s_barrier: ["signal", "wait"],
  s_barrier_signal: ["signal"],
  s_barrier_signal_isfirst: ["signal"],
  s_barrier_wait: ["wait"],
} as const;

const APPROXIMATE = /^v_(s_)?(rcp|sqrt|rsq|exp|log|sin|cos)_|^v_dot2_(f32|b?f16)_|^v_cvt_sr_|^v_mfma_f/;

/** Where results that were recorded on hardware have pinned an approximate operation down. */
const MEASURED: Rules<readonly Generation[]> = [
  [/^v_dot2_f32_/, ["gfx11", "gfx12"]],
  [/^v_mfma_f32_.*_(b?f16|[fb][pf]8)$/, ["gfx942"]],
];

const HINTS =
  /^s_(nop|clause|delay_alu|wait_(alu|event)|waitcnt_depctr|(set_)?inst_prefetch|(buffer_)?prefetch_|setprio|version|wakeup|ttracedata|..cperflevel|atc_probe|dcache_discard)|^(v|ds)_nop$|^v_(pipeflush|clrexcp)$/;

const WAITS: Readonly<Record<string, NonNullable<Operation["waits"]>>> = {
  s_waitcnt: "combined",
  s_wait_idle: "idle",
  s_waitcnt_vmcnt: { vm: [[5, 0]] },
  s_waitcnt_vscnt: { vs: [[5, 0]] },
  s_waitcnt_expcnt: { exp: [[2, 0]] },
  s_waitcnt_lgkmcnt: { lgkm: [[5, 0]] },
  s_wait_loadcnt: { load: [[5, 0]] },
  s_wait_storecnt: { store: [[5, 0]] },
  s_wait_samplecnt: { sample: [[5, 0]] },
  s_wait_bvhcnt: { bvh: [[2, 0]] },
  s_wait_expcnt: { exp: [[2, 0]] },
  s_wait_dscnt: { ds: [[5, 0]] },
  s_wait_kmcnt: { km: [[4, 0]] },
  s_wait_loadcnt_dscnt: { load: [[13, 8]], ds: [[5, 0]] },
  s_wait_storecnt_dscnt: { store: [[13, 8]], ds: [[5, 0]] },
};

/** Cache control whose name says which cache it reaches. The rest have a scope in their bits. */
const FENCE_SCOPES = [
  [/_gl0_/, "workgroup"],
  [/_gl1_|invl1|dcache/, "device"],
  [/invl2/, "system"],
] as const;

function fenceOf(name: string): Operation["fence"] {
  if (!/^(buffer|global)_(gl._inv|wb|inv)|^s_(dcache_(inv|wb)|gl1_inv)/.test(name)) return undefined;
  const scope = firstMatch(FENCE_SCOPES, name);
  return {
    invalidates: name.includes("inv"),
    writesBack: name.includes("wb"),
    cache: name.startsWith("s_") ? "scalar" : "vector",
    ...(scope && { scope }),
  };
}

const ACCESS =
  /^(?<space>s|s_buffer|ds|flat|global|scratch|buffer)_(?:(?<move>load|store)(?:_2addr|_addtid)?_(?<sign>[biu])|atomic_\w+_b?[biuf])(?<bits>\d+)$/;

function memoryEffectOf(name: string): MemoryEffect | undefined {
  if (name === "ds_append" || name === "ds_consume") {
    const update = name === "ds_append" ? "add_u32" : "sub_u32";
    return { space: "lds", action: "atomic", bytes: 4, update, addressing: "counter" };
  }
  const parts = ACCESS.exec(name)?.groups;
  if (!parts) return undefined;
  const { space = "", move, sign, bits } = parts;
  const addressing = firstMatch(
    [
      [/_2addr/, "pair"],
      [/_addtid/, "laneId"],
    ] as const,
    name,
  );
  return {
    space:
      firstMatch(
        [
          [/^s(_|$)/, "scalar"],
          [/^ds/, "lds"],
        ] as const,
        space,
      ) ?? (space as MemoryEffect["space"]),
    action: (move ?? "atomic") as MemoryEffect["action"],
    bytes: move ? Number(bits) / 8 : Math.max(Number(bits) / 8, 4),
    ...(sign === "i" && { signed: true }),
    ...(!move && { update: name.replace(/^.*_atomic_|_2addr/g, "") }),
    ...(addressing && { addressing }),
  };
}

function trafficOf({ space, action }: MemoryEffect): Traffic[] {
  if (space === "scalar" || space === "lds") return [space];
  const vector = action === "load" ? "load" : "store";
  return space === "flat" ? [vector, "lds"] : [vector];
}

/** Packed operations and the scalar unit's floats take the meaning of a lane-wise operation. */
function borrowingOf(name: string): Row | undefined {
  if (name.startsWith("v_pk_"))
    return {
      kind: "lane",
      borrows: name.replace("v_pk_", "v_").replace(/^v_(add|sub)_(?=[iu]16$)/, "v_$1_nc_"),
    };
  return /^v_s_|^s_.*_f(16|32)/.test(name)
    ? { kind: "scalar", borrows: name.replace(/^(v_)?s_/, "v_") }
    : undefined;
}

function computationOf(name: string): Row | undefined {
  const [own] = kindsOfMeaning(name);
  const matrix = matrixShapeOf(name);
  const row: Row | undefined = matrix ? { kind: "wave", matrix } : own ? { kind: own } : borrowingOf(name);
  if (!row || (row.borrows && kindsOfMeaning(row.borrows).length === 0)) return undefined;
  const [flow, implicit, traffic] = [
    firstMatch(FLOWS, name),
    firstMatch(IMPLICIT, name),
    firstMatch(TRAFFIC, name),
  ];
  const exactOn = firstMatch(MEASURED, name);
  return {
    ...row,
    ...(flow && { flow }),
    ...(implicit && { implicit }),
    ...(/_(save|wr)exec_/.test(name) && { writesExec: true }),
    ...(name === "s_setvskip" && { startsSkipping: true }),
    ...(name in BARRIERS && { barrier: BARRIERS[name as keyof typeof BARRIERS] }),
    ...(traffic && { traffic: [traffic] }),
    ...(APPROXIMATE.test(name) && { approximate: true }),
    ...(exactOn && { exactOn }),
  };
}

function rowOf(name: string): Row {
  if (name === "v_illegal") return { kind: "illegal", flow: "end" };
  const computation = computationOf(name);
  if (computation) return computation;
  const refusal = refusalOf(name);
  if (refusal) return { kind: "refused", flow: "end", refusal };
  if (HINTS.test(name)) return { kind: "hint" };
  const [waits, fence, memory] = [WAITS[name], fenceOf(name), memoryEffectOf(name)];
  if (waits) return { kind: "wait", waits };
  if (fence) return { kind: "fence", fence };
  if (memory && (!memory.update || atomicUpdates.count(memory.update) > 0))
    return { kind: "memory", memory, traffic: trafficOf(memory) };
  throw new Error(`${name} needs a meaning in the emulator, or a reason in refusals.ts`);
}

/** The source of the instruction table. */
export function operationTable(): string {
  const names = (Object.keys(ENCODINGS) as Generation[])
    .flatMap((generation) => [...opcodesKnownTo(generation).values()].flat())
    .map(({ mnemonic }) => canonicalName(mnemonic));
  const rows = [...new Set(names)].sort().map((name) => `${name} ${JSON.stringify(rowOf(name))}\n`);
  return [
    `// Generated by tooling/isa from LLVM ${LLVM_RELEASE}'s mnemonics and the emulator's meanings. Do not edit.\n`,
    "// Each row is an operation's name, and the rest of its `Operation` as JSON.\n",
    `const rows: string = \`\n${rows.join("")}\`;\n`,
    "export default rows;\n",
  ].join("");
}
