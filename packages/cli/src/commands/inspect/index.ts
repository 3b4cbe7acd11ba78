import { parseArgs } from "node:util";
import type { Source } from "@gpu/codeobject";
import { findImages } from "@gpu/codeobject/containers";
import { describeImage } from "@gpu/codeobject/report";
import { withInput } from "../../binaries/input.ts";
import {
  KERNEL_HELP,
  KERNEL_OPTION,
  Selection,
  TARGET_HELP,
  TARGET_OPTION,
} from "../../binaries/selection.ts";
import { print } from "../../output/streams.ts";
import { FileError, OWN_ERROR_STATUS, reportError, UsageError } from "../../report.ts";
import { withEmulation } from "./emulation.ts";
import { type InspectedImage, jsonListing } from "./listing.ts";
import { loadability } from "./loadability.ts";
import { type Order, orderBy, SORT_KEYS } from "./order.ts";
import { rankedListing, tableListing } from "./tables.ts";

const HELP = `Usage: gpu inspect [flags] FILE...

Lists the kernels in GPU binaries, and in the bundles, fatbins, libraries and archives that hold them.

  ${TARGET_HELP}
  ${KERNEL_HELP}
  --sort COLUMN      one table, worst first, by ${SORT_KEYS.slice(0, 6).join(", ")},
                     ${SORT_KEYS.slice(6).join(", ")}
  --reverse          the other way round
  --emulator         read the code, and say whether the emulator can run each kernel
  --wide             do not shorten names to fit the terminal
  --json             print JSON, which gpu diff takes too

Sizes are in bytes. "?" is unknown, and "+" marks a size that may grow. OCCUPANCY is resident waves out of the
most (for each SIMD on AMD, each SM on NVIDIA), and then what limits them.

Example:
  gpu inspect --target gfx90a --sort spills librocrand.so.1
`;

function sorted(image: InspectedImage, order: Order): InspectedImage {
  const kernels = image.kernels?.toSorted((a, b) => order({ image, kernel: a }, { image, kernel: b }));
  return { ...image, kernels: kernels ?? null };
}

export async function main(args: string[]): Promise<number> {
  const { values, positionals: files } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...TARGET_OPTION,
      ...KERNEL_OPTION,
      sort: { type: "string" },
      reverse: { type: "boolean", default: false },
      wide: { type: "boolean", default: false },
      emulator: { type: "boolean" },
      json: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    await print(HELP);
    return 0;
  }
  if (files.length === 0) throw new UsageError("inspect needs a file; see gpu inspect --help");
  if (values.reverse && values.sort === undefined) throw new UsageError("--reverse needs --sort");

  const selection = new Selection(values);
  const order = values.sort === undefined ? undefined : orderBy(values.sort, values.reverse);
  const tables = () => (order ? rankedListing(order, values.wide) : tableListing(values.wide));
  const listing = values.json ? jsonListing() : tables();

  async function list(file: string, source: Source): Promise<void> {
    let isEmpty = true;
    for await (const found of findImages(source)) {
      isEmpty = false;
      if (!selection.hasTarget(found.target)) continue;
      const report = selection.narrow(describeImage(found));
      if (!report) continue;
      const kernels =
        values.emulator && report.kernels ? await withEmulation(found, report.kernels) : report.kernels;
      const image = { file, ...report, kernels, load: loadability(found) };
      await listing.add(order ? sorted(image, order) : image);
    }
    if (isEmpty) await listing.addEmpty(file);
  }

  let status = 0;
  for (const file of files) {
    try {
      await withInput(file, (source) => list(file, source));
    } catch (error) {
      // JSON is left unfinished, so that it cannot be taken for a whole report.
      if (values.json || !(error instanceof FileError)) throw error;
      reportError(error);
      status = OWN_ERROR_STATUS;
    }
  }
  selection.assertMatched();
  await listing.end();
  return status;
}
