import type { Gauges } from "../gauges.ts";
import { growthOf } from "../growth.ts";
import type { Rig } from "../rig.ts";

/** Many runs in one process, with every ending that leaves it the device. */
export async function runs(rig: Rig): Promise<string> {
  const child = rig.subject("many-runs", { runs: rig.options.runs, leakKiB: rig.options.leak }, [
    "--expose-gc",
  ]);
  await child.expect({ status: 0 }, rig.timeLeftMs);
  const { endings, runsPerInterval, readings } = JSON.parse(child.stdout);
  const growth = growthOf(readings, runsPerInterval).map((each) => ({
    ...each,
    rate: Number(each.perRun.toPrecision(2)),
  }));
  for (const { gauge, rate, leaks } of growth) {
    if (leaks)
      rig.failures.push(
        `${gauge} grew by ${rate} a run: ${readings.map((each: Gauges) => each[gauge]).join(" ")}`,
      );
  }
  const rates = growth.map(({ gauge, rate }) => `${gauge} ${rate}`).join(", ");
  return `${runsPerInterval * (readings.length - 1)} runs with ${endings} endings; growth a run: ${rates}`;
}
