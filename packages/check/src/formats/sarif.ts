/** Findings as a SARIF 2.1.0 log, which code scanning services and editors show beside the source. */

import { isAbsolute, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { StackFrame } from "@gpu/emulator";
import type { Finding, Site } from "../report/finding.ts";
import { KINDS } from "../report/kinds.ts";
import { describeActor } from "../report/text.ts";

/** How findings are written as SARIF. */
export interface SarifOptions {
  /** Files below this folder get paths relative to it, which services match with a repository's. The default is the working folder. */
  readonly sourceRoot?: string | undefined;
  /** `false` says that some code could not be run, so that a lack of results is not taken for a clean bill. */
  readonly isComplete?: boolean | undefined;
}

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ROOT_ID = "SRCROOT";

/** Each kind of finding is a rule, and each finding a result with a stack for each of its sites. */
export function toSarif(
  findings: readonly Finding[],
  { sourceRoot = process.cwd(), isComplete = true }: SarifOptions = {},
): string {
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
  const rules = kinds.map((id) => ({ id, shortDescription: { text: KINDS[id] } }));
  const run = {
    tool: { driver: { name: "gpu", rules } },
    invocations: [{ executionSuccessful: isComplete }],
    originalUriBaseIds: { [ROOT_ID]: { uri: pathToFileURL(join(sourceRoot, sep)).href } },
    results: findings.map((finding) => resultOf(finding, sourceRoot)),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, undefined, 2)}\n`;
}

function resultOf({ kind, message, remedy, count, sites }: Finding, root: string) {
  const places = sites.map((site) => ({
    ...locationOf(ownFrame(site, root), root),
    message: plain(describeActor(site)),
  }));
  return {
    ruleId: kind,
    level: "error",
    message: plain(`${message}. Hint: ${remedy}.`),
    occurrenceCount: count,
    locations: places.slice(0, 1),
    relatedLocations: places.slice(1).map((place, id) => ({ id, ...place })),
    stacks: sites.map((site) => ({
      message: plain(describeActor(site)),
      frames: site.location.frames.map((frame) => ({ location: locationOf(frame, root) })),
    })),
  };
}

/** An alert belongs on the user's own line, and not in a library's function that it called. */
function ownFrame({ location: { frames } }: Site, root: string): StackFrame | undefined {
  const withSource = frames.filter(({ file }) => file !== undefined);
  return withSource.find(({ file = "" }) => pathWithin(root, file)) ?? withSource[0] ?? frames[0];
}

function locationOf({ file, line, column, function: name }: Partial<StackFrame> = {}, root = "") {
  const region = line ? { startLine: line, startColumn: column } : undefined;
  return {
    physicalLocation: file === undefined ? undefined : { artifactLocation: artifactOf(file, root), region },
    logicalLocations: name === undefined ? undefined : [{ fullyQualifiedName: name, kind: "function" }],
  };
}

function artifactOf(file: string, root: string) {
  const path = pathWithin(root, file);
  if (path === undefined) return { uri: pathToFileURL(file).href };
  return { uri: path.split(sep).map(encodeURIComponent).join("/"), uriBaseId: ROOT_ID };
}

function pathWithin(root: string, file: string): string | undefined {
  const path = relative(root, isAbsolute(file) ? file : join(root, file));
  return path.split(sep)[0] === ".." || isAbsolute(path) ? undefined : path;
}

/** In SARIF's messages, square brackets make links and braces make placeholders. */
function plain(text: string): { text: string } {
  return { text: text.replace(/[[\]\\]/g, "\\$&").replace(/[{}]/g, "$&$&") };
}
