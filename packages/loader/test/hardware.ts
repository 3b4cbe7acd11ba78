import { existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildImage } from "@gpu-tooling/device-client";
import { listDevices } from "../src/index.ts";

/** The first GPU of each back end that has one. The hardware tier fails where there is none. */
export async function realGpus() {
  const gpus = (await listDevices()).flatMap(({ devices }) =>
    devices.filter((info) => info.hardwareId).slice(0, 1),
  );
  if (gpus.length === 0) throw new Error("the hardware tier needs a GPU; see gpu doctor");
  return gpus.map(({ backend, index, target }) => ({
    device: `${backend}:${index}`,
    imagePath: imagesFor(target.split(":")[0]),
  }));
}

/** Images are built as they are needed, unless GPU_TEST_IMAGES has them: a machine with a GPU may have no clang. */
function imagesFor(arch: string) {
  const folder = join(process.env.GPU_TEST_IMAGES ?? mkdtempSync(join(tmpdir(), "gpu-images-")), arch);
  mkdirSync(folder, { recursive: true });
  return async (name: string) => {
    if (!existsSync(join(folder, name))) await buildImage(name, join(folder, name), arch);
    return join(folder, name);
  };
}
