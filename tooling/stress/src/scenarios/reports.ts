import { copyFileSync, linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import type { Child, ChildOptions } from "../child.ts";
import type { Rig } from "../rig.ts";

/** Starts a command that writes a report to `path`. It reads the files that `furnish` makes. */
type Writer = (rig: Rig, path: string, options?: ChildOptions) => Child;

const MANIFEST = JSON.stringify({ tests: [{ image: "program", flags: ["--threads", "32"] }] });

const WRITERS: Readonly<Record<string, Writer>> = {
  "--trace": (rig, path, options) => rig.load(["--trace", path, "program"], options),
  "--junit": (rig, path, options) => rig.gpu("test", ["--junit", path, "suite.json"], options),
  "--json": (rig, path, options) => rig.gpu("test", ["--json", path, "suite.json"], options),
  "--arg out:": (rig, path, options) =>
    rig.load(
      ["--kernel=reverse", "--shared-bytes=4", `--arg=out:${path}:4K`, rig.target.images.kernels],
      options,
    ),
};

/** What a flag takes for its file when the user leaves that out, or mistypes it. */
const VICTIMS = {
  "aimed at the program": "program",
  "aimed at the program by another path": "./../FOLDER/program",
  "aimed at a link to the program": "link",
  "aimed at a hard link to the program": "hard-link",
  "aimed at another program": "other-program",
  "aimed at a manifest": "suite.json",
  "aimed at a manifest in UTF-16": "other-suite.json",
};

/** Commands whose report is their stdout. */
const PRINTERS: Readonly<Record<string, (rig: Rig) => string[]>> = {
  inspect: ({ target }) => ["inspect", "--sort=registers", target.images.kernels, "program"],
  "inspect --json": () => ["inspect", "--json", "program"],
  "diff --markdown": ({ target }) => ["diff", "--markdown", "program", target.images.kernels],
  "diff --json": ({ target }) => ["diff", "--json", "program", target.images.kernels],
  "test --json -": () => ["test", "--json", "-", "suite.json"],
  "test --junit -": () => ["test", "--junit", "-", "suite.json"],
};

/** Filling a real disk takes root. A limit of 512 bytes on files gives the same short write, and then an error. */
const LITTLE_ROOM = "ulimit -f 1;";
const FULL_DISKS = {
  "to a full disk": 'exec "$@" >/dev/full',
  "to a disk that fills up": `${LITTLE_ROOM} exec "$@" >out`,
};

/** Reports that are aimed at the user's own files, or at a disk with no room. */
export function reports(rig: Rig): Promise<string> {
  return rig.each({
    ...rig.variants(WRITERS, VICTIMS, keepsItsInput),
    // Drivers make large files of their own, so only the emulator can start under the limit.
    ...(rig.target.isEmulator && {
      ...rig.variants(WRITERS, { "with no room": LITTLE_ROOM }, keepsTheOldReport),
      ...rig.variants(PRINTERS, FULL_DISKS, failsToPrint),
    }),
  });
}

function furnish(rig: Rig): void {
  copyFileSync(rig.target.images.hello, rig.path("program"));
  copyFileSync(rig.target.images.abuse, rig.path("other-program"));
  symlinkSync("program", rig.path("link"));
  linkSync(rig.path("program"), rig.path("hard-link"));
  writeFileSync(rig.path("suite.json"), MANIFEST);
  writeFileSync(rig.path("other-suite.json"), `\ufeff// For Windows\r\n${MANIFEST}`, "utf16le");
  writeFileSync(rig.path("report"), "the last report");
}

/** Throws unless the command fails with this message, and leaves the folder as it was. */
async function expectRefusal(rig: Rig, start: () => Child, stderr: RegExp): Promise<void> {
  const contents = () =>
    readdirSync(rig.folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() || entry.isSymbolicLink())
      .map(({ name }) => `${name} ${readFileSync(rig.path(name), "hex")}`)
      .join();
  furnish(rig);
  const before = contents();
  const child = start();
  await child.expect({ status: 125, stderr });
  if (contents() !== before) throw child.error("the folder has changed");
}

function keepsItsInput(rig: Rig, write: Writer, victim: string): Promise<void> {
  const path = victim.replace("FOLDER", basename(rig.folder));
  return expectRefusal(rig, () => write(rig, path), /^gpu: .*(an input|a program|a manifest).*\n$/);
}

function keepsTheOldReport(rig: Rig, write: Writer, limit: string): Promise<void> {
  return expectRefusal(
    rig,
    () => write(rig, "report", { shell: `${limit} exec "$@"` }),
    /^gpu: report: cannot be written/m,
  );
}

async function failsToPrint(rig: Rig, wordsOf: (rig: Rig) => string[], shell: string): Promise<void> {
  furnish(rig);
  const [command = "", ...args] = wordsOf(rig);
  await rig
    .gpu(command, args, { shell })
    .expect({ status: 125, stderr: /^gpu: cannot write to stdout: .*\n$/ });
}
