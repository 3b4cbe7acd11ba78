// What --stats and --leak-check say of one process that used the GPU.
import { escapeText } from "@gpu/codeobject";
import type { GpuProcess, RuntimeStatistics } from "@gpu/virtual-hsa";
import type { ExecFlags } from "../../flags/exec.ts";
import { report } from "../../report.ts";
import { describeLeaks } from "../load/leaks.ts";

export const nameOf = ({ command, pid }: GpuProcess): string => `${escapeText(command)} (process ${pid})`;

export function reportOn(process: GpuProcess, flags: ExecFlags): void {
  const { target, statistics, unfreed } = process;
  if (flags.stats && statistics)
    report([`statistics for ${nameOf(process)} on ${target}`, ...statisticsLines(statistics)].join("\n  "));
  if (flags.leakCheck) report(`leak check of ${nameOf(process)}: ${describeUnfreed(unfreed)}`);
}

function describeUnfreed(unfreed: GpuProcess["unfreed"]): string {
  if (!unfreed) return "it did not exit normally, so its blocks cannot be told from its runtime's";
  return describeLeaks(unfreed.map(({ address, size }) => ({ address: BigInt(address), size })));
}

function statisticsLines({ kernels, copies, peakMemory }: RuntimeStatistics): string[] {
  const row = (launches: number | string, time: string, name: string) =>
    `${String(launches).padStart(8)}${time.padStart(12)}  ${escapeText(name)}`;
  const total = (key: "launches" | "milliseconds") => kernels.reduce((sum, kernel) => sum + kernel[key], 0);
  const slowestFirst = kernels.toSorted((a, b) => b.milliseconds - a.milliseconds);
  const peaks = Object.entries(peakMemory).map(([type, bytes]) => `${type} ${bytes} bytes`);
  return [
    row("launches", "ms", "kernel"),
    ...slowestFirst.map(({ name, launches, milliseconds }) => row(launches, milliseconds.toFixed(1), name)),
    row(total("launches"), total("milliseconds").toFixed(1), "total"),
    `copies: ${copies.count}, ${copies.bytes} bytes`,
    `peak memory: ${peaks.join(", ")}`,
  ];
}
