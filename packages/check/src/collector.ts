/** Gathers what the checks report: each distinct finding once, with a count. */

import type { Inspector, Report, Symbolizer, ThreadLocation } from "@gpu/emulator";
import { type Finding, mergeFindings } from "./report/finding.ts";
import type { CheckName } from "./report/names.ts";

/** A finding as a check makes it, before its frames have source lines. */
export interface Draft extends Omit<Finding, "check" | "count"> {
  /** If set, the finding is dropped when its check has a better one for the same line. */
  readonly isVague?: boolean;
}

/**
 * Counts a finding, `count` times. Findings with one `key` are the same, and `describe` is called only for the first.
 * Those that turn out to have the same kind and source positions are merged too.
 */
export type Reporter = (key: string | number, describe: () => Draft, count?: number) => void;

interface Entry {
  readonly check: CheckName;
  readonly draft: Draft;
  /** This is made at once, since the image may be unloaded before the findings are taken. */
  readonly places: Report;
  count: number;
}

export class Collector {
  readonly #inspector: Inspector;
  readonly #entries: Entry[] = [];
  readonly #byKey = new Map<CheckName, Map<string | number, Entry>>();

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  /** `describe` is called only for a key that is new to its check. */
  add(check: CheckName, key: string | number, describe: () => Draft, count = 1): void {
    const known = this.#byKey.get(check) ?? new Map<string | number, Entry>();
    let entry = known.get(key);
    if (!entry) {
      const draft = describe();
      const places = this.#inspector.reportOf(draft.sites.map(({ location }) => location));
      entry = { check, draft, places, count: 0 };
      this.#byKey.set(check, known.set(key, entry));
      this.#entries.push(entry);
    }
    entry.count += count;
  }

  /** Hands over the findings since the last time, in the order in which they first happened. */
  async take(symbolizer?: Symbolizer): Promise<Finding[]> {
    this.#byKey.clear();
    const findings = this.#entries.splice(0).map(async ({ check, draft, places, count }) => {
      const { locations } = await places.withSource(symbolizer);
      const sites = draft.sites.map(({ action }, at) => ({
        action,
        location: locations[at] as ThreadLocation,
      }));
      return { check, ...draft, sites, count };
    });
    return mergeFindings(withoutVague(await Promise.all(findings)));
  }
}

function withoutVague(findings: readonly (Finding & Draft)[]): Finding[] {
  const lineOf = ({ check, sites: [site] }: Finding) =>
    `${check} ${site?.location.frames[0]?.file}:${site?.location.frames[0]?.line}`;
  const explained = new Set(findings.filter(({ isVague }) => !isVague).map(lineOf));
  return findings.flatMap(({ isVague, ...finding }) =>
    isVague && explained.has(lineOf(finding)) ? [] : finding,
  );
}
