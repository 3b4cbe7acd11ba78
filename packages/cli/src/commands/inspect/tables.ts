import { escapeText } from "@gpu/codeobject";
import type { KernelFigures } from "@gpu/codeobject/report";
import { type Column, columnsFor, UNKNOWN } from "../../binaries/columns.ts";
import { NO_GPU_CODE } from "../../binaries/input.ts";
import { type Cell, tableLines } from "../../binaries/table.ts";
import { print, printLines } from "../../output/streams.ts";
import { counted, type Style, styled } from "../../output/text.ts";
import type { InspectedKernel } from "./emulation.ts";
import type { InspectedImage, Listing } from "./listing.ts";
import type { Loadability } from "./loadability.ts";
import type { Order } from "./order.ts";

function kindOf({ format, codeObjectVersion, linked }: InspectedImage): string {
  const name = format === "amdgpu" ? `code object v${codeObjectVersion}` : format === "ptx" ? "PTX" : format;
  return linked === false ? `unlinked ${name}` : name;
}

function verdict(load: Loadability): string {
  if (!load.runnable) return `no, ${escapeText(load.reason)}`;
  const { release, layout } = load.dialect;
  return `yes, ${layout ? `RPC dialect of LLVM ${release} (layout ${layout})` : `LLVM ${release}, no host calls`}`;
}

function* headingLines(image: InspectedImage): Generator<string> {
  const { file, path, target, size, kernels, unreadable } = image;
  const contents = kernels ? counted(kernels.length, "kernel") : "kernels unknown";
  yield styled("bold", escapeText([file, ...path].join(" > ")));
  yield escapeText(
    `  ${target ?? "unknown target"}, ${kindOf(image)}, ${counted(size, "byte")}, ${contents}`,
  );
  yield unreadable ? `  cannot be read: ${escapeText(unreadable)}` : `  gpu load: ${verdict(image.load)}`;
}

/** How many of the kernels the emulator can run, and each thing that it would refuse in the others. */
function* emulationLines(kernels: readonly InspectedKernel[]): Generator<string> {
  if (!kernels[0]?.emulator) return;
  const runnable = kernels.filter(({ emulator }) => emulator?.runnable).length;
  yield `  emulator: can run ${runnable} of ${counted(kernels.length, "kernel")}`;
  const counts = new Map<string, number>();
  for (const { message } of kernels.flatMap(({ emulator }) => emulator?.refusals ?? []))
    counts.set(message, (counts.get(message) ?? 0) + 1);
  for (const [message, count] of counts) yield `    in ${counted(count, "kernel")}: ${escapeText(message)}`;
}

function emulationCells({ emulator }: InspectedKernel): Cell[] {
  if (!emulator) return [];
  const [first, ...rest] = emulator.refusals;
  if (!first) return [{ text: "yes" }];
  const cause = first.instruction ? `: ${first.instruction}${rest.length > 0 ? ` +${rest.length}` : ""}` : "";
  return [{ text: `no${cause}`, style: "red" }];
}

function headingsOf(columns: readonly Column[], kernels: readonly InspectedKernel[]) {
  const emulation = kernels[0]?.emulator ? [{ text: "EMULATOR", alignLeft: true }] : [];
  return [...columns.map(({ heading }) => heading), ...emulation];
}

function styleOf({ figure }: Column, kernel: KernelFigures): Style | undefined {
  if (figure === "occupancy") return kernel.occupancy?.limitedBy.length ? "yellow" : undefined;
  return (figure === "spills" || figure === "scalarSpills") && kernel[figure] ? "red" : undefined;
}

function cellsOf(columns: readonly Column[], kernel: InspectedKernel, image: InspectedImage): Cell[] {
  // Until a cubin is linked, shared variables that other files may define too belong to no kernel.
  const mayGrow = ({ figure }: Column) =>
    figure === "sharedBytes" && image.format === "cubin" && !image.linked;
  const figures = columns.map((column) => ({
    text: column.text(kernel) + (mayGrow(column) ? "+" : ""),
    style: styleOf(column, kernel),
  }));
  return [...figures, ...emulationCells(kernel)];
}

function* imageLines(image: InspectedImage, wide: boolean): Generator<string> {
  yield* headingLines(image);
  if (!image.kernels?.length) return;
  yield* emulationLines(image.kernels);
  const columns = columnsFor(image.kernels);
  const rows = image.kernels.map((kernel) => ({
    cells: cellsOf(columns, kernel, image),
    kernel: kernel.name,
  }));
  yield* tableLines(headingsOf(columns, image.kernels), rows, wide);
}

/** A table for each image. */
export function tableListing(wide: boolean): Listing {
  let started = false;
  async function separate(): Promise<void> {
    if (started) await print("\n");
    started = true;
  }
  return {
    async add(image) {
      await separate();
      await printLines(imageLines(image, wide));
    },
    async addEmpty(file) {
      await separate();
      await print(`${escapeText(file)}: ${NO_GPU_CODE}\n`);
    },
    async end() {},
  };
}

/** One table for all images, since the point of sorting is to find the worst kernel anywhere. */
export function rankedListing(order: Order, wide: boolean): Listing {
  const separately = tableListing(wide);
  const images: InspectedImage[] = [];

  async function printTogether(): Promise<void> {
    const entries = images.flatMap((image) => image.kernels?.map((kernel) => ({ image, kernel })) ?? []);
    entries.sort((a, b) => order(a, b));
    const kernels = entries.map(({ kernel }) => kernel);
    const columns = columnsFor(kernels);
    const manyFiles = images.some(({ file }) => file !== images[0]?.file);
    const labels = manyFiles ? (["file", "target"] as const) : (["target"] as const);
    const headings = labels.map((label) => ({ text: label.toUpperCase(), alignLeft: true }));
    const rows = entries.map(({ image, kernel }) => ({
      cells: [
        ...labels.map((label) => ({ text: escapeText(image[label] ?? UNKNOWN) })),
        ...cellsOf(columns, kernel, image),
      ],
      kernel: kernel.name,
    }));
    await printLines(tableLines([...headings, ...headingsOf(columns, kernels)], rows, wide));
    await printLines(emulationLines(kernels));
  }

  return {
    async add(image) {
      if (!image.kernels) return separately.add(image);
      images.push({ ...image, kernels: image.kernels.map((kernel) => ({ ...kernel, arguments: null })) });
    },
    addEmpty: separately.addEmpty,
    async end() {
      if (images.length > 1) await printTogether();
      else if (images[0]) await separately.add(images[0]);
    },
  };
}
