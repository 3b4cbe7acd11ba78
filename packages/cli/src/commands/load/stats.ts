import type { RunObserver, RunSummary } from "@gpu/loader";
import { report } from "../../report.ts";
import { MemoryUse } from "./memory-use.ts";
import type { RunReport } from "./run-report.ts";

interface Tally {
  count: number;
  lanes: number;
  bytes: number;
}

export function statsReport(): RunReport {
  const calls = new Map<string, Tally>();
  const copies = { count: 0, bytes: 0 };
  const memory = new MemoryUse();
  let summary: RunSummary | undefined;

  const observer: RunObserver = {
    onHostCall({ name, lanes, bytes }) {
      const tally = calls.get(name) ?? { count: 0, lanes: 0, bytes: 0 };
      tally.count++;
      tally.lanes += lanes;
      tally.bytes += bytes;
      calls.set(name, tally);
    },
    onCopy({ bytes }) {
      copies.count++;
      copies.bytes += bytes;
    },
    onMemory: (event) => memory.count(event),
    onEnd(ended) {
      summary = ended;
    },
  };
  return {
    observer,
    finish() {
      if (!summary) return;
      const peaks = Object.entries(memory.peak).map(([type, bytes]) => `${type} ${bytes} bytes`);
      const lines = [
        `statistics for ${summary.device.name}`,
        ...callTable(calls),
        `copies: ${copies.count}, ${copies.bytes} bytes`,
        `copy fallbacks: ${summary.copyFallbacks}`,
        `peak memory: ${peaks.join(", ")}`,
      ];
      report(lines.join("\n  "));
    },
  };
}

function callTable(calls: ReadonlyMap<string, Tally>): string[] {
  const row = (name: string, ...cells: (string | number)[]) =>
    name.padEnd(26) + cells.map((cell) => String(cell).padStart(12)).join("");
  const total = (key: keyof Tally) => [...calls.values()].reduce((sum, tally) => sum + tally[key], 0);
  const busiestFirst = [...calls].sort(([, a], [, b]) => b.count - a.count);
  return [
    row("host calls", "calls", "lanes", "bytes"),
    ...busiestFirst.map(([name, { count, lanes, bytes }]) => row(`  ${name}`, count, lanes, bytes)),
    row("  total", total("count"), total("lanes"), total("bytes")),
  ];
}
