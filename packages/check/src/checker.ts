import type { Inspector, LoadedImage, Probe, Symbolizer } from "@gpu/emulator";
import { Budget } from "./budget.ts";
import type { Check, CheckContext } from "./check.ts";
import { Collector } from "./collector.ts";
import { parseSuppressions, type Suppression } from "./formats/suppressions.ts";
import { type CheckedHeap, type HeapSource, ProgramHeap } from "./heap/checked-heap.ts";
import { MemoryView } from "./heap/memory-view.ts";
import { replaceMalloc } from "./heap/replaced-malloc.ts";
import { Measurer } from "./measure/index.ts";
import { DELIBERATE_RACES } from "./races/deliberate.ts";
import { REGISTRY } from "./registry.ts";
import { CheckError } from "./report/error.ts";
import { type CheckName, selectChecks } from "./report/names.ts";
import type { CheckOptions, CheckResults } from "./report/options.ts";
import { Stubs } from "./stubs.ts";

/** Checks the kernels of one machine: `new Machine({ createProbes: checker.createProbes })`. */
export class Checker {
  readonly #names: readonly CheckName[];
  readonly #suppressions: readonly Suppression[];
  readonly #measures: Pick<CheckOptions, "coverage" | "profile">;
  #measurer: Measurer | undefined;
  readonly #budget: Budget;
  #checks: readonly Check[] = [];
  #collector: Collector | undefined;
  /** What the check of bounds is given. The heap reports bad frees through it, whichever checks run. */
  #context: CheckContext | undefined;

  /** Unless `check` says otherwise, it runs every check. */
  constructor({ check = true, suppressions = [], coverage, profile, shadowBytes }: CheckOptions = {}) {
    this.#measures = { coverage, profile };
    this.#names = selectChecks(check);
    this.#budget = new Budget(shadowBytes);
    this.#suppressions = parseSuppressions([...suppressions, ...DELIBERATE_RACES]);
  }

  /** The machine's option of the same name. */
  readonly createProbes = (inspector: Inspector): readonly Probe[] => {
    if (this.#collector) throw new CheckError("BAD_ARGUMENT", "a checker can serve only one machine");
    const collector = new Collector(inspector);
    const reporterFor = (name: CheckName) => collector.add.bind(collector, name);
    const report = reporterFor("bounds");
    const [memory, stubs] = [new MemoryView(inspector, this.#budget, report), new Stubs(inspector)];
    const context = { checks: new Set(this.#names), inspector, memory, stubs, budget: this.#budget, report };
    this.#collector = collector;
    this.#checks = this.#names.flatMap(
      (name) => REGISTRY[name]?.({ ...context, report: reporterFor(name) }) ?? [],
    );
    memory.blocks.listeners.push(...this.#checks);
    if (this.#names.length > 0) this.#context = context;
    const probes: Probe[] = this.#context ? [memory, memory.slabs, stubs, ...this.#checks] : [];
    const { coverage, profile } = this.#measures;
    this.#measurer = coverage || profile ? new Measurer(inspector, this.#measures) : undefined;
    return this.#measurer ? [...probes, this.#measurer.probe] : probes;
  };

  /**
   * Names the heap that serves the `malloc` of an image, before the image runs. The image's host calls are then to be
   * served from the result. A checker that only measures returns nothing.
   */
  checkHeap(image: LoadedImage, source: HeapSource): CheckedHeap | undefined {
    if (!this.#context) return undefined;
    const { inspector, memory, stubs, report } = this.#context;
    const heap = new ProgramHeap(source, inspector, memory.blocks, report);
    heap.replacesMalloc = replaceMalloc(image, heap, stubs, inspector);
    if (heap.replacesMalloc) memory.slabs.ignore(image);
    return heap;
  }

  /** Hands over what has been found since the last time. By default source lines come from the images' DWARF. */
  async takeResults(symbolizer?: Symbolizer): Promise<CheckResults> {
    for (const check of this.#checks) check.flush?.();
    const measured = this.#measurer?.take();
    const found = (await this.#collector?.take(symbolizer)) ?? [];
    const findings = found.filter((finding) => !this.#suppressions.some((silences) => silences(finding)));
    return { findings, ...(await measured) };
  }
}
