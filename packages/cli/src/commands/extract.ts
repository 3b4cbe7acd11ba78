import { lstatSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { ET, escapeText, type Source } from "@gpu/codeobject";
import { type Found, findImages } from "@gpu/codeobject/containers";
import { withInput } from "../binaries/input.ts";
import { Selection, TARGET_HELP, TARGET_OPTION } from "../binaries/selection.ts";
import { writeOutput } from "../output/file.ts";
import { print } from "../output/streams.ts";
import { blame, FileError, report, UsageError } from "../report.ts";

const HELP = `Usage: gpu extract [flags] FILE -o DIR

Writes each image in FILE, decompressed, to DIR/FILE.NUMBER.TARGET.EXTENSION and prints the paths.

  -o, --output DIR   the folder, which is made if need be
  ${TARGET_HELP}
  -f, --force        replace files that exist; otherwise nothing is written if one does

Example:
  gpu extract --target gfx1030 librocrand.so.1 -o images
`;

const EXTENSIONS: Readonly<Record<Exclude<Found["format"], "external">, string>> = {
  amdgpu: "hsaco",
  cubin: "cubin",
  ptx: "ptx",
  bitcode: "bc",
  "lto-ir": "ltoir",
  spirv: "spv",
  "kernel-pack": "kpack",
  unsupported: "bin",
};

const MAX_STEM_LENGTH = 100;

/** A target comes from the file, so it is never trusted to be a plain name. */
const plain = (text: string) => text.replace(/[^\w+.-]|^[.-]|\.(?=\.)/g, "_").slice(0, MAX_STEM_LENGTH);

interface Extraction {
  readonly file: string;
  readonly source: Source;
  readonly folder: string;
  readonly selection: Selection;
  readonly force: boolean;
}

function extensionOf(found: Found): string | undefined {
  if ("image" in found && found.image.elf.type === ET.REL) return "o";
  return found.format === "external" ? undefined : EXTENSIONS[found.format];
}

/** There is no path for code that is elsewhere. Numbers count every image, so a filter does not change them. */
async function* destinations({ file, source, folder, selection }: Extraction) {
  const stem = file === "-" ? "stdin" : plain(basename(file));
  let number = 0;
  for await (const found of findImages(source)) {
    number++;
    if (!selection.hasTarget(found.target)) continue;
    const extension = extensionOf(found);
    const name = `${stem}.${number}.${plain(found.target ?? "unknown")}.${extension}`;
    yield { found, path: extension && join(folder, name) };
  }
}

async function blaming<Result>(path: string, action: () => Result): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw blame(path, error);
  }
}

/** Checks every image before any is written, so that a damaged file or a name that is taken leaves the folder as it was. */
async function check(extraction: Extraction): Promise<void> {
  const { file, folder, selection, force } = extraction;
  let count = 0;
  for await (const { found, path } of destinations(extraction)) {
    if (found.format === "unsupported" && found.path.length === 0) throw new FileError(file, found.reason);
    if (path) {
      const existing = await blaming(folder, () => lstatSync(path, { throwIfNoEntry: false }));
      if (existing?.isDirectory()) throw new FileError(path, "a folder has this name");
      if (existing && !force) throw new FileError(path, "it exists already; --force replaces it");
      count++;
    } else if ("reason" in found) {
      report(escapeText(`${[file, ...found.path].join(" > ")}: not extracted: ${found.reason}`));
    }
  }
  selection.assertMatched();
  if (count === 0) throw new FileError(file, "no GPU code found to extract");
}

async function write(extraction: Extraction): Promise<void> {
  const { file, folder, force } = extraction;
  await blaming(folder, () => mkdirSync(folder, { recursive: true }));
  for await (const { found, path } of destinations(extraction)) {
    if (!path) continue;
    await writeOutput(path, found.bytes(), { inputs: [file === "-" ? 0 : file], force, replacesLink: true });
    await print(`${escapeText(path)}\n`);
  }
}

export async function main(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...TARGET_OPTION,
      output: { type: "string", short: "o" },
      force: { type: "boolean", short: "f", default: false },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) {
    await print(HELP);
    return 0;
  }
  const [file, ...others] = positionals;
  const { output: folder, force } = values;
  if (file === undefined || others.length > 0 || !folder) {
    throw new UsageError("extract needs one file and -o DIR; see gpu extract --help");
  }

  await withInput(file, async (source) => {
    const extraction = { file, source, folder, force, selection: new Selection(values) };
    await check(extraction);
    await write(extraction);
  });
  return 0;
}
