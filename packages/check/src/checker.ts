import type { Inspector, Probe, Symbolizer } from "@gpu/emulator";
import { Budget } from "./budget.ts";
import type { Check } from "./check.ts";
import { Collector } from "./collector.ts";
import { parseSuppressions, type Suppression } from "./formats/suppressions.ts";
import { MemoryView } from "./heap/memory-view.ts";
import { Measurer } from "./measure/index.ts";
import { REGISTRY } from "./registry.ts";
import { CheckError } from "./report/error.ts";
import { type CheckName, selectChecks } from "./report/names.ts";
import type { CheckOptions, CheckResults } from "./report/options.ts";

/** Checks the kernels of one machine: `new Machine({ createProbes: checker.createProbes })`. */
export class Checker {
  readonly #names: readonly CheckName[];
  readonly #suppressions: readonly Suppression[];
  readonly #measures: Pick<CheckOptions, "coverage" | "profile">;
  #measurer: Measurer | undefined;
  readonly #budget: Budget;
  #checks: readonly Check[] = [];
  #collector: Collector | undefined;

  /** Unless `check` says otherwise, it runs every check. */
  constructor({ check = true, suppressions = [], coverage, profile, shadowBytes }: CheckOptions = {}) {
    this.#measures = { coverage, profile };
    this.#names = selectChecks(check);
    this.#budget = new Budget(shadowBytes);
    this.#suppressions = parseSuppressions(suppressions);
  }

  /** The machine's option of the same name. */
  readonly createProbes = (inspector: Inspector): readonly Probe[] => {
    if (this.#collector) throw new CheckError("BAD_ARGUMENT", "a checker can serve only one machine");
    const collector = new Collector(inspector);
    const memory = new MemoryView(inspector);
    const checks = new Set(this.#names);
    this.#collector = collector;
    this.#checks = this.#names.flatMap(
      (name) =>
        REGISTRY[name]?.({
          checks,
          inspector,
          memory,
          budget: this.#budget,
          report: collector.add.bind(collector, name),
        }) ?? [],
    );
    const { coverage, profile } = this.#measures;
    this.#measurer = coverage || profile ? new Measurer(inspector, this.#measures) : undefined;
    return this.#measurer ? [...this.#checks, this.#measurer.probe] : this.#checks;
  };

  /** Hands over what has been found since the last time. By default source lines come from the images' DWARF. */
  async takeResults(symbolizer?: Symbolizer): Promise<CheckResults> {
    for (const check of this.#checks) check.flush?.();
    const measured = this.#measurer?.take();
    const found = (await this.#collector?.take(symbolizer)) ?? [];
    const findings = found.filter((finding) => !this.#suppressions.some((silences) => silences(finding)));
    return { findings, ...(await measured) };
  }
}
