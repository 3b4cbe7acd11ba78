import { escapeText } from "@gpu/codeobject";
import { type ImageReport, SCHEMA_VERSION } from "@gpu/codeobject/report";
import { NO_GPU_CODE } from "../../binaries/input.ts";
import { print } from "../../output/streams.ts";
import { toJson } from "../../output/text.ts";
import { report } from "../../report.ts";
import type { InspectedKernel } from "./emulation.ts";
import type { Loadability } from "./loadability.ts";

export interface InspectedImage extends ImageReport {
  readonly file: string;
  readonly kernels: readonly InspectedKernel[] | null;
  readonly load: Loadability;
}

/** Prints images as they are found, so that a library's need not all be held at once. */
export interface Listing {
  add(image: InspectedImage): Promise<void>;
  /** For a file in which nothing was found. */
  addEmpty(file: string): Promise<void>;
  end(): Promise<void>;
}

/** A line for each kernel keeps a saved report small, and readable in a version control diff. */
export function jsonListing(): Listing {
  const opening = `{"schemaVersion":${SCHEMA_VERSION},"images":[`;
  let started = false;
  return {
    add({ kernels, ...image }) {
      const lead = started ? "," : opening;
      started = true;
      const list = kernels && `[${kernels.map((kernel) => `\n    ${toJson(kernel)}`).join(",")}\n  ]`;
      return print(`${lead}\n  ${toJson(image).slice(0, -1)},"kernels":${list}}`);
    },
    addEmpty: async (file) => report(escapeText(`${file}: ${NO_GPU_CODE}`)),
    end: () => print(`${started ? "\n" : opening}]}\n`),
  };
}
