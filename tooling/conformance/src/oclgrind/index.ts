/** Runs Oclgrind's own kernel tests under the checks. They come from Debian's source package, into the cache. */

import { mkdir, readdir, readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { readImage } from "@gpu/codeobject";
import { type CheckSelection, type Device, type KernelArgument, loadKernels, openDevice } from "@gpu/loader";
import { compileImage, findClang } from "@gpu/toolchain";
import { cached, cacheFolder, downloadSourcePackage, runTool } from "@gpu/toolchain/build";
import { parseSimulation, type SimulatedArgument } from "./simulation.ts";

export interface OclgrindTest {
  /** Such as `data-race/broadcast`. */
  readonly name: string;
  /** Its `.sim` file. */
  readonly path: string;
  readonly expectsError: boolean;
}

export interface OclgrindOptions {
  readonly check: CheckSelection;
  /** Flags for clang. */
  readonly flags?: readonly string[];
  /** Compiles bounds checks into arrays, as `gpu cc --check` does. */
  readonly checkBounds?: boolean;
  /** Launches a second kernel, which branches on each byte of the test's last buffer. */
  readonly usesOutput?: boolean;
}

/** Its code shows the most of scopes and fences. */
const TARGET = "gfx1201";

const USE_OUTPUT = `kernel void use_output(global volatile uchar *bytes) {
  if (bytes[get_global_id(0)] == 7) bytes[get_global_id(0)] = 8;
}`;

function kernelTests(): Promise<string> {
  return cached(cacheFolder("oclgrind-tests"), {}, async (scratch) => {
    const advice = "No Debian mirror of this machine gave the source of oclgrind.";
    const tarball = await downloadSourcePackage("oclgrind", scratch, advice, {});
    const folder = join(scratch, "kernels");
    await mkdir(folder);
    const members = ["--strip-components=3", "--wildcards", "*/tests/kernels"];
    await runTool("tar", ["--no-same-owner", "-xf", tarball, "-C", folder, ...members]);
    return folder;
  });
}

/** The tests in one of Oclgrind's folders, such as `data-race`. */
export async function oclgrindTests(group: string): Promise<OclgrindTest[]> {
  const folder = join(await kernelTests(), group);
  const names = (await readdir(folder))
    .filter((file) => file.endsWith(".sim"))
    .map((file) => basename(file, ".sim"));
  return Promise.all(
    names.sort().map(async (name) => ({
      name: `${group}/${name}`,
      path: join(folder, `${name}.sim`),
      expectsError: /^ERROR/m.test(await readFile(join(folder, `${name}.ref`), "utf8")),
    })),
  );
}

/** The tests give numbers only for arrays of floats and of 32-bit integers, and fill any other with zeros. */
function bufferFor(device: Device, { size, values, fill }: SimulatedArgument, type = ""): KernelArgument {
  if (size === undefined) return null;
  const buffer = device.allocate(size, "device");
  if (values) {
    const elements = new (type.startsWith("float") ? Float32Array : Int32Array)(Math.ceil(size / 4));
    elements.fill(fill).set(values);
    device.write(buffer.address, new Uint8Array(elements.buffer, 0, size));
  }
  return buffer;
}

/** Returns the kind of each finding, and `fault` if the kernel did not finish. */
export async function runOclgrindTest({ path }: OclgrindTest, options: OclgrindOptions): Promise<string[]> {
  const { check, usesOutput, ...build } = options;
  const { source, kernel, grid, block, args } = parseSimulation(await readFile(path, "utf8"));
  const second = usesOutput ? [{ code: USE_OUTPUT, language: "opencl" } as const] : [];
  const bytes = await compileImage([join(dirname(path), source), ...second], {
    arch: TARGET,
    clang: findClang(19),
    ...build,
  });
  const image = readImage(bytes);
  const parameters =
    image.vendor === "amd" ? image.kernels.find(({ name }) => name === kernel)?.arguments : [];

  using device = await openDevice({ device: "emulator", check });
  await using kernels = await loadKernels(device, bytes);
  const values = args.map((argument, at) => {
    const { kind, typeName } = parameters?.[at] ?? {};
    return kind === "dynamic_shared_pointer"
      ? { local: argument.size ?? 0 }
      : bufferFor(device, argument, typeName);
  });
  const blocks = [grid[0] / block[0], grid[1] / block[1], grid[2] / block[2]] as const;
  const results = [await kernels.launch(kernel, { blocks, threads: block, args: values })];
  if (usesOutput)
    results.push(await kernels.launch("use_output", { threads: args.at(-1)?.size, args: values.slice(-1) }));
  return results.flatMap(({ kind, findings = [] }) => [
    ...findings.map((finding) => finding.kind),
    ...(kind === "exit" ? [] : ["fault"]),
  ]);
}
