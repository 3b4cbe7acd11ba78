import type { RunSummary } from "@gpu/loader";
import { counted } from "../../output/text.ts";
import { report } from "../../report.ts";
import type { RunReport } from "./run-report.ts";

const MOST_LISTED = 100;

export function leakReport(): RunReport {
  let unfreed: RunSummary["unfreed"] | undefined;
  return {
    observer: {
      onEnd(summary) {
        unfreed = summary.unfreed;
      },
    },
    finish() {
      if (unfreed)
        report(
          `leak check: ${"hiddenBy" in unfreed ? `cannot see single blocks: ${unfreed.hiddenBy}` : describeLeaks(unfreed)}`,
        );
    },
  };
}

export function describeLeaks(unfreed: readonly { address: bigint; size: number }[]): string {
  if (unfreed.length === 0) return "no leaks";

  const total = unfreed.reduce((sum, { size }) => sum + size, 0);
  const largest = unfreed.toSorted((a, b) => b.size - a.size).slice(0, MOST_LISTED);
  const lines = largest.map(({ address, size }) => `${size} bytes at 0x${address.toString(16)}`);
  if (unfreed.length > largest.length) lines.push(`and ${unfreed.length - largest.length} more, none larger`);
  return [`${total} bytes in ${counted(unfreed.length, "block")} never freed`, ...lines].join("\n  ");
}
