/** Findings as text, JSON and SARIF, and the rules that silence them. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseSuppressions } from "../src/formats/suppressions.ts";
import {
  describeFindings,
  readSuppressions,
  reviveFinding,
  selectChecks,
  toFindingsJson,
  toSarif,
} from "../src/index.ts";
import { mergeFindings } from "../src/report/finding.ts";
import { checkProgram } from "./run.ts";

const frame = (name, file, line) => ({
  pc: 0x1000n,
  function: name,
  offset: 8,
  file,
  line,
  column: line && 3,
  inlined: false,
});
const site = (action, thread, frames) => ({
  action,
  location: { kernel: "scan<int>", block: [1, 0, 0], thread: [thread, 0, 0], frames },
});
const FINDING = {
  check: "bounds",
  kind: "global-overflow",
  message: "write of 4 bytes at offset 64, past the end of the global variable table (64 bytes)",
  sites: [
    site("write of 4 bytes", 5, [
      frame("operator[]", "/usr/include/span.h", 9),
      frame("ns::fill", "/work/my src/a#1.c", 12),
      frame("_start"),
    ]),
    site("allocated", 6, [frame("main", "./main.c", 30)]),
  ],
  address: 0x2040n,
  object: { kind: "global", name: "table", address: 0x2000n, size: 64 },
  remedy: "compare the index with the array's length",
  count: 2,
};

test("without source lines, findings at one address of different functions stay apart", () => {
  const findings = ["sum", "scan", "sum"].map((name) => ({
    ...FINDING,
    sites: [site("write", 0, [frame(name)])],
  }));
  expect(mergeFindings(findings).map(({ count }) => count)).toEqual([4, 2]);
});

test("the text has both threads, their backtraces, the variable and the remedy", () => {
  expect(describeFindings([FINDING], "gpu: ")).toMatchInlineSnapshot(`
    "gpu: global-overflow: write of 4 bytes at offset 64, past the end of the global variable table (64 bytes) (2 times)
      write of 4 bytes by thread (5, 0, 0) of block (1, 0, 0) in kernel scan<int>:
        #0 operator[] /usr/include/span.h:9:3
        #1 ns::fill /work/my src/a#1.c:12:3
        #2 _start+0x8
      allocated by thread (6, 0, 0) of block (1, 0, 0) in kernel scan<int>:
        #0 main ./main.c:30:3
      address 0x2040 is near the global variable table (64 bytes) at 0x2000
      hint: compare the index with the array's length

    gpu: 1 finding: 1 global-overflow"
  `);
});

test("names from an image cannot reach a terminal as control characters, or fake a line", () => {
  const text = describeFindings([
    { ...FINDING, sites: [site("read", 0, [frame("a\x1b[2J\nb", "c\r.c", 1)])] },
  ]);
  expect(text).toMatch(/^[\n -~]+$/);
  expect(text.split("\n").filter((line) => line.includes("#0"))).toEqual([expect.stringContaining(".c:1")]);
});

test("a long backtrace keeps both of its ends", () => {
  const frames = Array.from({ length: 100 }, (_, depth) => frame(`f${depth}`));
  const text = describeFindings([{ ...FINDING, sites: [site("read", 0, frames)] }]);
  expect(text).toMatch(/#11 f11\+0x8\n +\.\.\. 76 more\n +#88 f88.*#99 f99/s);
});

test("JSON has addresses in hexadecimal, and gives the same finding back", async () => {
  const { schemaVersion, findings } = JSON.parse(toFindingsJson([FINDING]));
  expect([schemaVersion, findings[0].address]).toEqual([1, "0x2040"]);
  expect(reviveFinding(findings[0])).toEqual(FINDING);
  const result = await checkProgram("overruns", { args: ["stale"] });
  expect(JSON.parse(JSON.stringify(result)).findings[0].object.address).toMatch(/^0x/);
});

describe("SARIF", () => {
  const path = new URL(
    "../node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json",
    import.meta.url,
  );
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(
    JSON.parse(readFileSync(path, "utf8")),
  );
  const errorsIn = (log) => (validate(log) ? [] : validate.errors);

  test("fits its schema, with findings of every shape and with none", async () => {
    const { findings } = await checkProgram("overruns", { args: ["twice"] });
    const nowhere = { ...FINDING, sites: [site("read", 0, [{ pc: 1n, inlined: false }])] };
    for (const list of [[], [FINDING, FINDING, nowhere, { ...FINDING, sites: [] }, ...findings]])
      expect(errorsIn(JSON.parse(toSarif(list)))).toEqual([]);
    expect(errorsIn({ ...JSON.parse(toSarif([])), version: "1" })).not.toEqual([]);
  });

  test("puts an alert on the project's own line, by a relative path", () => {
    const [result] = JSON.parse(toSarif([FINDING], { sourceRoot: "/work" })).runs[0].results;
    expect(result).toMatchObject({ ruleId: "global-overflow", occurrenceCount: 2 });
    expect(
      [...result.locations, ...result.relatedLocations].map(({ physicalLocation }) => physicalLocation),
    ).toEqual([
      {
        artifactLocation: { uri: "my%20src/a%231.c", uriBaseId: "SRCROOT" },
        region: { startLine: 12, startColumn: 3 },
      },
      {
        artifactLocation: { uri: "main.c", uriBaseId: "SRCROOT" },
        region: { startLine: 30, startColumn: 3 },
      },
    ]);
    expect(result.stacks[0].frames[0].location.physicalLocation.artifactLocation).toEqual({
      uri: "file:///usr/include/span.h",
    });
  });

  test("keeps brackets and braces from becoming links and placeholders", () => {
    const [result] = JSON.parse(toSarif([{ ...FINDING, message: "[a](1) {0}", remedy: "b" }])).runs[0]
      .results;
    expect(result.message.text).toBe("\\[a\\](1) {{0}}. Hint: b.");
  });
});

describe("a suppression", () => {
  const silences = (rule) => parseSuppressions([rule]).some((matches) => matches(FINDING));

  test.each([
    "bounds:table",
    "global-overflow:ns::fill",
    "*:scan<*>",
    "bounds:operator[]",
    "bounds:main",
    "bounds:main.c:30",
    "bounds:my src/a#1.c",
    "bounds:/usr/include/*",
    "  Bounds : table  # on purpose",
  ])("%s matches", (rule) => expect(silences(rule)).toBe(true));

  test.each([
    "races:table",
    "race:*",
    "use-after-free:*",
    "bounds:tab",
    "bounds:ain.c",
    "bounds:main.c:3",
    "bounds:t.ble",
    "# bounds:table",
  ])("%s does not match", (rule) => expect(silences(rule)).toBe(false));

  function fileWith(bytes) {
    const folder = mkdtempSync(join(tmpdir(), "gpu-suppressions-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "rules"), bytes);
    return join(folder, "rules");
  }

  test.each(["utf8", "utf16le"])("is read from a file that Windows saved as %s", async (encoding) => {
    const suppressions = readSuppressions(
      fileWith(Buffer.from("\ufeffbounds:on_heap\r\n\r\n# Größe\r\n", encoding)),
    );
    expect(await checkProgram("overruns", { args: ["stale"], suppressions })).toMatchObject({
      status: 0,
      findings: [],
    });
  });

  test.each([
    ["\nraces", 'line 2: "races" must be a check, a colon and a name'],
    ["rces:flag", 'line 1: there is no check "rces"; choose from bounds, races'],
  ])("that is malformed names its file and line: %j", (text, problem) => {
    const path = fileWith(text);
    expect(() => readSuppressions(path)).toThrow(`${path}: suppression in ${problem}`);
  });
});

test("a list of checks is read as people type it", () => {
  expect(selectChecks("races, bounds,races")).toEqual(["bounds", "races"]);
  expect(selectChecks(["uninitialized"])).toEqual(["uninitialised"]);
  expect(selectChecks("strict-races")).toEqual(["races", "strict-races"]);
  expect(selectChecks(true)).toEqual(["bounds", "races", "uninitialised", "barriers", "waits"]);
  expect(() => selectChecks("race")).toThrow('there is no check "race"; choose from bounds, races');
});
