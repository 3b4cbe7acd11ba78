import { parseArgs } from "node:util";
import { CodeObjectError, type Source } from "@gpu/codeobject";
import { findImages } from "@gpu/codeobject/containers";
import {
  type ComparableImage,
  comparable,
  describeImage,
  diffImages,
  looksLikeReport,
  parseReport,
  SCHEMA_VERSION,
} from "@gpu/codeobject/report";
import { NO_GPU_CODE, withInput } from "../../binaries/input.ts";
import {
  KERNEL_HELP,
  KERNEL_OPTION,
  Selection,
  TARGET_HELP,
  TARGET_OPTION,
} from "../../binaries/selection.ts";
import { print, printLines } from "../../output/streams.ts";
import { toJson } from "../../output/text.ts";
import { FileError, UsageError } from "../../report.ts";
import { judge, parseGates } from "./gates.ts";
import { markdownLines } from "./markdown.ts";
import { fails } from "./result.ts";
import { textLines } from "./text.ts";

const HELP = `Usage: gpu diff [flags] OLD NEW

Compares two builds kernel by kernel. Either may be a binary, or JSON saved from gpu inspect --json.

  --fail-on RULE     exit with 1 if a kernel breaks the rule; repeatable, or a list with commas
                       spills          more spills, or a new kernel that spills
                       registers       any growth; also sgprs, sgpr-spills, shared, local, stack
                       registers=+8    growth by more than 8; or stack=+10%
                       registers=128   growth to more than 128, or a new kernel above it
                       occupancy       any drop; or occupancy=-2, occupancy=4
                       added, removed  a kernel that came or went
  ${TARGET_HELP}
  ${KERNEL_HELP}
  --markdown         print a table for a pull request
  --json             print JSON
  --wide             do not shorten names to fit the terminal

Example:
  gpu diff baseline.json build/libkernels.so --fail-on spills,registers=+10%
`;

const PROBE_BYTES = 4096;
const MAX_REPORT_BYTES = 500 * 2 ** 20;

async function readImages(file: string, source: Source): Promise<ComparableImage[]> {
  if (looksLikeReport(source.read(0, Math.min(source.size, PROBE_BYTES)))) {
    if (source.size > MAX_REPORT_BYTES) throw new FileError(file, "a saved report may have at most 500 MiB");
    return parseReport(source.read(0, source.size));
  }
  const images: ComparableImage[] = [];
  try {
    for await (const found of findImages(source)) images.push(comparable(describeImage(found)));
  } catch (error) {
    if (!(error instanceof CodeObjectError && error.code === "UNKNOWN_FORMAT")) throw error;
    throw new FileError(file, "this is neither a GPU binary nor JSON from gpu inspect --json");
  }
  return images;
}

/** A side with nothing to compare is an error, or else a gate would pass without having looked. */
async function readSide(file: string, selection: Selection, needsFigures: boolean) {
  const all = await withInput(file, (source) => readImages(file, source));
  if (all.length === 0) throw new FileError(file, NO_GPU_CODE);
  const images = all
    .filter(({ target }) => selection.hasTarget(target))
    .flatMap((image) => selection.narrow(image) ?? []);

  const unreadable = images.filter(({ kernels }) => !kernels);
  const hasFigures = images.some(({ kernels, format }) => kernels && format !== "ptx");
  if (images.length > 0 && (unreadable.length === images.length || (needsFigures && !hasFigures))) {
    const reason = unreadable[0]?.unreadable ?? "PTX has no figures until it is assembled";
    throw new FileError(file, `nothing in it can be compared: ${reason}`);
  }
  const notes = unreadable.map(
    ({ target, unreadable }) =>
      `Not compared, in ${file} for ${target ?? "an unknown target"}: ${unreadable}`,
  );
  return { images, notes };
}

export async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...TARGET_OPTION,
      ...KERNEL_OPTION,
      "fail-on": { type: "string", multiple: true, default: [] },
      markdown: { type: "boolean" },
      json: { type: "boolean" },
      wide: { type: "boolean", default: false },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    await print(HELP);
    return 0;
  }
  const [oldFile, newFile, ...others] = positionals;
  if (oldFile === undefined || newFile === undefined || others.length > 0) {
    throw new UsageError("diff needs two files; see gpu diff --help");
  }
  if (values.markdown && values.json) throw new UsageError("choose --markdown or --json, not both");

  const gates = parseGates(values["fail-on"]);
  const selection = new Selection(values);
  const before = await readSide(oldFile, selection, gates.length > 0);
  const after = await readSide(newFile, selection, gates.length > 0);
  selection.assertMatched();

  const { changes, unchanged } = diffImages(before.images, after.images);
  const notes = [...new Set([...before.notes, ...after.notes])];
  const result = { changes: changes.map((change) => judge(change, gates)), unchanged, notes };
  if (values.json) await print(`${toJson({ schemaVersion: SCHEMA_VERSION, ...result })}\n`);
  else await printLines(values.markdown ? markdownLines(result) : textLines(result, values.wide));
  return result.changes.some(fails) ? 1 : 0;
}
