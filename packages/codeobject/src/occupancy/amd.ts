import { hardwareOf, wavesByBlocks, wavesBySgprs, wavesByVgprs } from "../amdgpu/hardware.ts";
import type { AmdgpuKernel } from "../amdgpu/kernel.ts";
import { unitsFor } from "../amdgpu/resources.ts";
import { type Occupancy, tightest } from "./occupancy.ts";

export function amdOccupancy(processor: string, kernel: AmdgpuKernel): Occupancy | undefined {
  const hardware = hardwareOf(processor);
  if (!hardware) return undefined;
  const { byLds, bySize } = wavesByBlocks(hardware, kernel, unitsFor(hardware, kernel));
  return tightest(hardware.maxWaves, [
    ["registers", wavesByVgprs(hardware, kernel.waveSize, kernel.vgprCount)],
    ["scalar-registers", wavesBySgprs(hardware, kernel.sgprCount)],
    ["shared-memory", byLds],
    ["block-size", bySize],
  ]);
}
