import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { findClang, llvmTool } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { GPU, measure, medians } from "../measure.ts";
import { type Bench, mebibytes, type Row, type Suite, timesFaster } from "../suite.ts";

const PACKAGE = "librocsparse0";
const LIBRARY = "usr/lib/x86_64-linux-gnu/librocsparse.so.0.1";

/** Later releases' bundler refuses this library's spelling of the host's id. */
const LLVM_RELEASE = 19;
const BUNDLE_MAGIC = "__CLANG_OFFLOAD_BUNDLE__";
const BUNDLE_ALIGNMENT = 4096;
const MEMORY_ALLOWANCE_BYTES = 256 * 2 ** 20;

export const suite: Suite<string> = {
  description: `listing the kernels of Debian's ${PACKAGE}, against LLVM's tools`,
  async unavailable() {
    try {
      findClang(LLVM_RELEASE);
      await runTool("apt-cache", ["show", PACKAGE]);
      return undefined;
    } catch {
      return `it needs LLVM ${LLVM_RELEASE}, and apt to fetch ${PACKAGE}`;
    }
  },
  prepare: (bench) => bench.asset("librocsparse.so", (path) => download(bench, path)),
  async *run(bench, library) {
    if (bench.wants("every kernel")) yield await listKernels(bench, library);
    if (bench.wants("peak memory")) yield await peakMemory(library);
  },
};

async function download(bench: Bench, path: string): Promise<void> {
  const script = `apt-get download ${PACKAGE} && dpkg-deb --extract ${PACKAGE}_*.deb "$1" && rm ${PACKAGE}_*.deb`;
  const unpacked = `${path}.unpacked`;
  await runTool("sh", ["-c", script, "sh", unpacked], { cwd: bench.scratch });
  renameSync(join(unpacked, LIBRARY), path);
  rmSync(unpacked, { recursive: true });
}

/** The section holds a bundle for each source file, and LLVM's bundler reads only one. This is not timed. */
function splitBundles(section: string, folder: string): string[] {
  const { size } = statSync(section);
  const fd = openSync(section, "r");
  const read = (start: number, end: number) => {
    const bytes = Buffer.alloc(end - start);
    readSync(fd, bytes, 0, bytes.length, start);
    return bytes;
  };
  const starts: number[] = [];
  for (let at = 0; at < size; at += BUNDLE_ALIGNMENT) {
    if (read(at, at + BUNDLE_MAGIC.length).toString() === BUNDLE_MAGIC) starts.push(at);
  }
  const paths = starts.map((start, index) => {
    const path = join(folder, `${index}.bundle`);
    writeFileSync(path, read(start, starts[index + 1] ?? size));
    return path;
  });
  closeSync(fd);
  return paths;
}

/** Returns the time that LLVM's tools took, and the kernels that they listed. */
async function listWithLlvm(bench: Bench, library: string) {
  const folder = join(bench.scratch, "llvm");
  const clang = findClang(LLVM_RELEASE);
  const kernels: string[] = [];
  let ms = 0;
  async function timed(tool: string, ...args: string[]): Promise<string> {
    const output = join(folder, "output");
    ms += (await measure([llvmTool(clang, tool), ...args], { cwd: folder, stdout: output })).ms;
    return readFileSync(output, "latin1");
  }

  mkdirSync(folder);
  await timed("llvm-objcopy", "-O", "binary", "--only-section=.hip_fatbin", library, "section");
  for (const bundle of splitBundles(join(folder, "section"), folder)) {
    const bundler = (...args: string[]) =>
      timed("clang-offload-bundler", "--type=o", `--input=${bundle}`, ...args);
    const ids = (await bundler("--list")).match(/^hip.*/gm) ?? [];
    await bundler("--unbundle", `--targets=${ids.join(",")}`, ...ids.map((id) => `--output=${id}`));
    for (const id of ids) {
      const notes = await timed("llvm-readobj", "--notes", id);
      for (const [, name] of notes.matchAll(/^ {4}\.name: +(\S+)/gm))
        kernels.push(`${id.split("--")[1]} ${name}`);
    }
  }
  rmSync(folder, { recursive: true });
  return { ms, kernels };
}

interface Listing {
  readonly images: readonly {
    readonly target: string;
    readonly kernels: readonly { readonly name: string }[];
  }[];
}

async function listWithOurs(bench: Bench, library: string) {
  const stdout = join(bench.scratch, "report.json");
  const { ms } = await measure([...GPU, "inspect", "--json", library], { stdout });
  const { images } = JSON.parse(readFileSync(stdout, "utf8")) as Listing;
  return {
    ms,
    kernels: images.flatMap(({ target, kernels }) => kernels.map(({ name }) => `${target} ${name}`)),
  };
}

async function listKernels(bench: Bench, library: string): Promise<Row> {
  let agreed: string[] | undefined;
  const checked = (list: typeof listWithOurs) => async () => {
    const { ms, kernels } = await list(bench, library);
    agreed ??= kernels.toSorted();
    if (kernels.sort().join() !== agreed.join()) throw new Error("the two sides list different kernels");
    return ms;
  };
  const [ours, theirs] = await medians(bench.runs, [checked(listWithOurs), checked(listWithLlvm)]);
  return timesFaster(`every kernel (${agreed?.length}), as JSON`, ours, theirs, 3);
}

async function peakMemory(library: string): Promise<Row> {
  const { peakBytes } = await measure([...GPU, "inspect", "--json", library], {
    stdout: "/dev/null",
    watchMemory: true,
  });
  const { size } = statSync(library);
  return {
    workload: "peak memory of that listing",
    ours: mebibytes(peakBytes),
    peer: `${mebibytes(size)} of file`,
    result: `${((100 * peakBytes) / size).toFixed(0)}% of the file`,
    target: `at most ${mebibytes(MEMORY_ALLOWANCE_BYTES)}`,
    met: peakBytes <= MEMORY_ALLOWANCE_BYTES,
  };
}
