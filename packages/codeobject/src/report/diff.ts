import { demangle } from "../demangle/index.ts";
import type { ImageReport, KernelFigures } from "./schema.ts";

/** What a comparison needs of an image. An `ImageReport` is one, with more. */
export interface ComparableImage {
  readonly format: string;
  readonly target: string | null;
  readonly unreadable: string | null;
  readonly kernels: readonly KernelFigures[] | null;
}

/** Drops what a comparison does not need, which is most of a report's weight. */
export function comparable({ format, target, unreadable, kernels }: ImageReport): ComparableImage {
  const figures = kernels?.map(
    ({
      demangledName,
      accumulationRegisters,
      constantBytes,
      maxThreadsPerBlock,
      argumentBytes,
      arguments: _,
      ...rest
    }) => rest,
  );
  return { format, target, unreadable, kernels: figures ?? null };
}

const FIGURES = [
  "registers",
  "scalarRegisters",
  "spills",
  "scalarSpills",
  "sharedBytes",
  "stackBytes",
  "dynamicStack",
  "localBytes",
  "waveSize",
  "occupancy",
] as const satisfies readonly (keyof KernelFigures)[];

/** The name of one of a kernel's figures that a diff compares. */
export type Figure = (typeof FIGURES)[number];

/** A figure as a number: occupancy in waves, and a flag as 0 or 1. */
export function figureOf(kernel: KernelFigures, figure: Figure): number | null {
  const value = kernel[figure];
  if (value === null) return null;
  return typeof value === "object" ? value.waves : Number(value);
}

/** One kernel that is not the same in two reports. */
export interface KernelChange {
  /** `unknown`: the kernel is on one side, and the other has code for its target that cannot be read. */
  readonly status: "changed" | "added" | "removed" | "unknown";
  readonly target: string;
  readonly name: string;
  readonly before: KernelFigures | null;
  readonly after: KernelFigures | null;
  /** The figures that differ, if the kernel is on both sides. */
  readonly figures: readonly Figure[];
}

/** How the kernels of two reports differ. */
export interface Diff {
  readonly changes: readonly KernelChange[];
  readonly unchanged: number;
}

/** One side's kernels for a target. A template's kernel recurs for each source file that uses it. */
interface TargetKernels {
  readonly target: string;
  readonly byName: Map<string, KernelFigures[]>;
  hasUnreadable: boolean;
}

const NO_TARGET = "unknown target";

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

function byTarget(images: Iterable<ComparableImage>): Map<string, TargetKernels> {
  const targets = new Map<string, TargetKernels>();
  for (const { format, target, kernels } of images) {
    const label = (target ?? NO_TARGET) + (format === "ptx" ? " (PTX)" : "");
    // A cubin for sm_100f says sm_100 once it is out of its fatbin, and so do reports that older releases saved.
    const key = label.replace(/(?<=^sm_\d+)f$/, "");
    const group = targets.get(key) ?? { target: label, byName: new Map(), hasUnreadable: false };
    targets.set(key, group);
    group.hasUnreadable ||= kernels === null;
    // Mangled names of internal linkage hold a hash that changes from build to build. Demangled ones do not.
    for (const kernel of kernels ?? []) append(group.byName, withoutBuildHash(demangle(kernel.name)), kernel);
  }
  return targets;
}

/** Clang makes a static kernel's name unique with a suffix, under `-fgpu-rdc`. */
const withoutBuildHash = (name: string) => name.replace(/(\.|__)(intern|static)(\.|__)[0-9a-f]+/, "");

const fingerprint = (kernel: KernelFigures) => FIGURES.map((figure) => figureOf(kernel, figure)).join();

/** The kernels of `these` that have no twin among `those`, counting each twin once. */
function withoutTwins(these: readonly KernelFigures[], those: readonly KernelFigures[]): KernelFigures[] {
  const twins = new Map<string, KernelFigures[]>();
  for (const kernel of those) append(twins, fingerprint(kernel), kernel);
  return these.filter((kernel) => !twins.get(fingerprint(kernel))?.pop());
}

/** Two builds for one target each are compared even if the targets differ: that is the change. */
function pairTargets(olds: Map<string, TargetKernels>, news: Map<string, TargetKernels>) {
  const keys = [...new Set([...olds.keys(), ...news.keys()])];
  if (olds.size === 1 && news.size === 1 && keys.length === 2) {
    const [[old], [now]] = [olds.values(), news.values()];
    return [{ target: `${old?.target} -> ${now?.target}`, old, now }];
  }
  return keys.map((key) => {
    const [old, now] = [olds.get(key), news.get(key)];
    return { target: (now ?? old)?.target ?? key, old, now };
  });
}

/** Compares two builds kernel by kernel, whatever containers the kernels are in and in whatever order. */
export function diffImages(oldImages: Iterable<ComparableImage>, newImages: Iterable<ComparableImage>): Diff {
  const oldTargets = byTarget(oldImages);
  const newTargets = byTarget(newImages);
  const changes: KernelChange[] = [];
  let unchanged = 0;

  for (const { target, old, now } of pairTargets(oldTargets, newTargets)) {
    const added = old?.hasUnreadable || oldTargets.has(NO_TARGET) ? "unknown" : "added";
    const removed = now?.hasUnreadable || newTargets.has(NO_TARGET) ? "unknown" : "removed";

    for (const key of new Set([...(old?.byName.keys() ?? []), ...(now?.byName.keys() ?? [])])) {
      const olds = old?.byName.get(key) ?? [];
      const news = now?.byName.get(key) ?? [];
      const befores = withoutTwins(olds, news);
      const afters = withoutTwins(news, olds);
      unchanged += olds.length - befores.length;

      for (let i = 0; i < Math.max(befores.length, afters.length); i++) {
        const before = befores[i] ?? null;
        const after = afters[i] ?? null;
        const name = (after ?? before)?.name ?? key;
        if (before && after) {
          const figures = FIGURES.filter((figure) => figureOf(before, figure) !== figureOf(after, figure));
          changes.push({ status: "changed", target, name, before, after, figures });
        } else {
          changes.push({ status: after ? added : removed, target, name, before, after, figures: [] });
        }
      }
    }
  }
  return { changes, unchanged };
}
