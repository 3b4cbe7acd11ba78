/** The files under /sys in which the driver describes the machine. Node 0 is the CPU. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

type Properties = Record<string, number>;

const FIRST_GPU_ID = 1000;
const FIRST_RENDER_MINOR = 128;
const COMPUTE_UNITS = 4;
const CAPABILITY = { doorbells64: 0x2000, sramEcc: 0x400_0000, reportsExceptions: 0x2000_0000 };
const HEAP = { system: 0, hiddenVram: 2 };
const PCI_EXPRESS = 2;
const GPU_DATA_CACHE = 9;

/** The first firmware of each processor that lets the runtime take a queue's scratch memory back. */
const RECLAIMING_FIRMWARE: Readonly<Record<string, number>> = { gfx942: 177, gfx950: 24 };

export function reclaimsScratch(target: string): boolean {
  return parseTarget(target).processor in RECLAIMING_FIRMWARE;
}

/** Splits a target such as `gfx90a:sramecc+`. */
export function parseTarget(target: string) {
  const [, processor, major, minor = "", stepping = "", features] =
    /^(gfx(\d+)(\d)(\w))(:.*)?$/.exec(target) ?? [];
  if (processor === undefined) throw new Error(`${target} is not the name of an AMD GPU`);
  const version = Number(major) * 10_000 + Number(minor) * 100 + Number.parseInt(stepping, 16);
  return { processor, major: Number(major), version, sramEcc: features?.includes("sramecc+") ?? false };
}

export function writeTopology(folder: string, targets: readonly string[], vramSize: number): void {
  const write = (path: string, content: Properties | number) => {
    const lines =
      typeof content === "number" ? [content] : Object.entries(content).map((pair) => pair.join(" "));
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), `${lines.join("\n")}\n`);
  };

  write("generation_id", 1);
  write("system_properties", { platform_oem: 0, platform_id: 0, platform_rev: 0 });
  write("nodes/0/gpu_id", 0);
  write("nodes/0/properties", {
    cpu_cores_count: 1,
    simd_count: 0,
    mem_banks_count: 1,
    caches_count: 0,
    io_links_count: 0,
  });
  write("nodes/0/mem_banks/0/properties", { heap_type: HEAP.system, size_in_bytes: 8 * 2 ** 30 });

  for (const [gpu, target] of targets.entries()) {
    const node = gpu + 1;
    const properties = gpuProperties(gpu, target);
    write(`nodes/${node}/gpu_id`, FIRST_GPU_ID + gpu);
    write(`nodes/${node}/properties`, properties);
    write(`nodes/${node}/io_links/0/properties`, {
      type: PCI_EXPRESS,
      node_from: node,
      node_to: 0,
      weight: 20,
    });
    write(`nodes/${node}/mem_banks/0/properties`, { heap_type: HEAP.hiddenVram, size_in_bytes: vramSize });
    write(`nodes/${node}/caches/0/properties`, {
      processor_id_low: properties.simd_id_base,
      level: 1,
      size: 16,
      type: GPU_DATA_CACHE,
    });
  }
}

function gpuProperties(gpu: number, target: string) {
  const { processor, major, version, sramEcc } = parseTarget(target);
  const isRdna = major >= 10;
  const simdsPerUnit = isRdna ? 2 : 4;
  return {
    cpu_cores_count: 0,
    simd_count: COMPUTE_UNITS * simdsPerUnit,
    mem_banks_count: 1,
    caches_count: 1,
    io_links_count: 1,
    gfx_target_version: version,
    fw_version: RECLAIMING_FIRMWARE[processor] ?? 0,
    drm_render_minor: FIRST_RENDER_MINOR + gpu,
    capability: CAPABILITY.doorbells64 | CAPABILITY.reportsExceptions | (sramEcc ? CAPABILITY.sramEcc : 0),
    simd_per_cu: simdsPerUnit,
    simd_id_base: 2 ** 31 + gpu * 4096,
    max_waves_per_simd: isRdna ? 16 : 8,
    wave_front_size: isRdna ? 32 : 64,
    lds_size_in_kb: 64,
    array_count: 1,
    simd_arrays_per_engine: 1,
    cu_per_simd_array: COMPUTE_UNITS,
    max_slots_scratch_cu: 32,
    location_id: (gpu + 1) << 8,
    vendor_id: 0x1002,
    device_id: 1, // No real card's, so that the runtime goes by the target version.
    num_sdma_engines: 2,
    num_sdma_queues_per_engine: 8,
    num_cp_queues: 24,
    max_engine_clk_fcompute: 1000,
  };
}
