import { copyFileSync, writeFileSync } from "node:fs";
import type { Rig } from "../rig.ts";

/** Turns a JSON document into the bytes that some editor or shell would save. */
type Save = (json: string) => Buffer;

const ARGUMENT = "café // 日本語, ]";

const edited = (json: string) => `// Edited\n${json.trimEnd().replace(/\]\s*\}$/, ", /* last */ ], }")}\n`;
const forWindows = (json: string) => `\ufeff${json.replaceAll("\n", "\r\n")}`;

const GOOD_WAYS: Readonly<Record<string, Save>> = {
  "with comments and trailing commas": (json) => Buffer.from(edited(json)),
  "with a byte order mark and CRLF": (json) => Buffer.from(forWindows(json)),
  "in UTF-16LE": (json) => Buffer.from(forWindows(json), "utf16le"),
  "in UTF-16LE with no mark": (json) => Buffer.from(json, "utf16le"),
  "in UTF-16BE with comments": (json) => Buffer.from(forWindows(edited(json)), "utf16le").swap16(),
};

const BAD_WAYS: Readonly<Record<string, Save>> = {
  "in Windows-1252": (json) => Buffer.from(json.replace("{", "{ /* café */"), "latin1"),
  "cut short": (json) => Buffer.from(json.slice(0, -9)),
  "in UTF-16 and cut within a character": (json) => Buffer.from(json, "utf16le").subarray(0, -1),
};

/** Saves a file and hands it to its command. If `isValid`, all of it must arrive, and otherwise it must be refused. */
type Use = (rig: Rig, save: Save, isValid: boolean) => Promise<void>;

const REFUSED = { status: 125, stderr: /^gpu: saved\.json: .*is not valid (JSON|UTF).*\n$/ };

const FILES: Readonly<Record<string, Use>> = {
  async "a manifest"(rig, save, isValid) {
    copyFileSync(rig.target.images.abuse, rig.path("program"));
    const tests = [{ image: "program", args: ["echo", ARGUMENT] }];
    writeFileSync(rig.path("saved.json"), save(JSON.stringify({ tests }, null, 2)));
    const child = rig.gpu("test", ["--json", "-", "saved.json"]);
    await child.expect(isValid ? { status: 0 } : REFUSED);
    if (isValid && !JSON.parse(child.stdout).results[0].output.includes(`[${ARGUMENT}]`)) {
      throw child.error("the argument has changed");
    }
  },

  async "a report"(rig, save, isValid) {
    const { hello } = rig.target.images;
    const inspection = rig.gpu("inspect", ["--json", hello]);
    await inspection.expect({ status: 0 });
    writeFileSync(rig.path("saved.json"), save(inspection.stdout));
    const child = rig.gpu("diff", ["--fail-on", "added,removed", "saved.json", hello]);
    await child.expect(isValid ? { status: 0, stdout: "No changes in 3 kernels.\n" } : REFUSED);
  },
};

/** Manifests and reports, as people save them. */
export function saved(rig: Rig): Promise<string> {
  return rig.each({
    ...rig.variants(FILES, GOOD_WAYS, (own, use, save) => use(own, save, true)),
    ...rig.variants(FILES, BAD_WAYS, (own, use, save) => use(own, save, false)),
  });
}
