import { CodeObjectError } from "../error.ts";
import { looksLikeJson, parseJson } from "../json.ts";
import { OCCUPANCY_LIMITS, type Occupancy } from "../occupancy/occupancy.ts";
import type { ComparableImage } from "./diff.ts";
import { type KernelFigures, SCHEMA_VERSION } from "./schema.ts";

/** Whether a file that starts with these bytes is JSON, and not a binary. */
export const looksLikeReport = looksLikeJson;

/** A value in the document, and the path to it for errors. */
class Item {
  readonly #value: unknown;
  readonly #path: string;

  constructor(value: unknown, path: string) {
    this.#value = value;
    this.#path = path;
  }

  /** A missing figure is refused: reading it as unknown would let a gate pass on a damaged file. */
  get(key: string): Item {
    const value = this.#value;
    if (typeof value !== "object" || value === null || Array.isArray(value)) this.#fail("an object");
    return new Item(Reflect.get(value, key), this.#path ? `${this.#path}.${key}` : key);
  }

  orNull(): Item | null {
    return this.#value === null ? null : this;
  }

  list(): Item[] {
    if (!Array.isArray(this.#value)) this.#fail("a list");
    return this.#value.map((value, index) => new Item(value, `${this.#path}[${index}]`));
  }

  text(): string {
    return typeof this.#value === "string" ? this.#value : this.#fail("text");
  }

  count(): number {
    const value = this.#value;
    return typeof value === "number" && Number.isInteger(value) && value >= 0
      ? value
      : this.#fail("a whole number");
  }

  flag(): boolean {
    return typeof this.#value === "boolean" ? this.#value : this.#fail("true or false");
  }

  #fail(expected: string): never {
    const field = this.#path || "the document";
    const problem = this.#value === undefined ? "is missing" : `is not ${expected}`;
    const message = `not a report from \`gpu inspect --json\`: ${field} ${problem}`;
    throw new CodeObjectError("CORRUPT", message, { offset: 0, field });
  }
}

function readOccupancy(item: Item): Occupancy {
  const names = item
    .get("limitedBy")
    .list()
    .map((limit) => limit.text());
  const limitedBy = OCCUPANCY_LIMITS.filter((limit) => names.includes(limit));
  return { waves: item.get("waves").count(), maxWaves: item.get("maxWaves").count(), limitedBy };
}

function readKernel(item: Item): KernelFigures {
  const count = (key: keyof KernelFigures) => item.get(key).orNull()?.count() ?? null;
  const occupancy = item.get("occupancy").orNull();
  return {
    name: item.get("name").text(),
    waveSize: count("waveSize"),
    registers: count("registers"),
    scalarRegisters: count("scalarRegisters"),
    spills: count("spills"),
    scalarSpills: count("scalarSpills"),
    sharedBytes: count("sharedBytes"),
    stackBytes: count("stackBytes"),
    dynamicStack: item.get("dynamicStack").orNull()?.flag() ?? null,
    localBytes: count("localBytes"),
    occupancy: occupancy && readOccupancy(occupancy),
  };
}

/** Reads a saved report for comparison. It may be saved in any way that `parseJson` takes. */
export function parseReport(bytes: Uint8Array): ComparableImage[] {
  const report = new Item(parseJson(bytes), "");
  const version = report.get("schemaVersion").count();
  if (version !== SCHEMA_VERSION) {
    const message = `this report has schema version ${version}, and only ${SCHEMA_VERSION} is supported`;
    throw new CodeObjectError("UNSUPPORTED", message, { offset: 0, field: "schemaVersion" });
  }
  return report
    .get("images")
    .list()
    .map((image) => ({
      format: image.get("format").text(),
      target: image.get("target").orNull()?.text() ?? null,
      unreadable: image.get("unreadable").orNull()?.text() ?? null,
      kernels: image.get("kernels").orNull()?.list().map(readKernel) ?? null,
    }));
}
