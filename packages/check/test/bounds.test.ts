/** The check `bounds`, on committed images. The slab allocator and compiled checks are in the conformance tier. */
import { readFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import { imagePath } from "@gpu-tooling/device-client";
import { describe, expect, test } from "vitest";
import { addToData, loadData, set, storeData } from "../../emulator/test/kernels.ts";
import { checkCode, checkKernel, checkProgram, linesOf } from "./run.ts";

const source = new URL("../../../tooling/device-client/programs/overruns.c", import.meta.url);
const lines = readFileSync(source, "utf8").split("\n");
const lineOf = (label) => lines.findIndex((line) => line.endsWith(`// ${label}`)) + 1;

async function outcomeOf(image, words, options = {}) {
  const result = await checkProgram(image, { check: "bounds", args: words.split(" "), ...options });
  const findings = result.findings.map((finding) => ({ ...finding, lines: linesOf(finding, "overruns.c") }));
  return { ...result, stdout: `${result.stdout}`, findings };
}

describe.each([
  ["that the host serves", "overruns"],
  ["that is replaced", "overruns-exported"],
])("a malloc %s", (_, image) => {
  test.each(["write 0", "write 9", "atomic 9", "wide 1", "zeros 9"])(
    "has no finding for %s",
    async (words) => {
      expect(await outcomeOf(image, words)).toMatchObject({ status: 0, findings: [] });
    },
  );

  test.each([
    ["write 10", "write of 4 bytes at offset 40, past the end of"],
    ["write 994", "write of 4 bytes at offset 3976, past the end of"],
    ["write -1", "write of 4 bytes at offset -4, before the start of"],
    ["read 10", "read of 4 bytes at offset 40, past the end of"],
    ["atomic 10", "atomic update of 4 bytes at offset 40, past the end of"],
    ["wide 2", "write of 16 bytes at offset 32, partly past the end of"],
  ])("reports %s with the block's origin, and goes on", async (words, start) => {
    expect(await outcomeOf(image, words)).toMatchObject({
      kind: "exit",
      status: 66,
      stdout: words.startsWith("read") ? "0\nafter\n" : "after\n",
      findings: [
        {
          kind: "heap-overflow",
          message: `${start} a heap block of 40 bytes`,
          lines: [lineOf(words.split(" ")[0]), lineOf("allocate")],
          count: 1,
        },
      ],
    });
  });

  test.each([
    ["stale", "use-after-free"],
    ["twice", "double-free"],
  ])("says where a block was freed and allocated (%s)", async (mode, kind) => {
    expect(await outcomeOf(image, mode)).toMatchObject({
      status: 66,
      stdout: "after\n",
      findings: [{ kind, lines: [mode, "free", "allocate"].map(lineOf), object: { kind: "heap", size: 40 } }],
    });
  });

  test("reports a free of the middle of a block", async () => {
    const { findings } = await outcomeOf(image, "foreign");
    expect(findings).toMatchObject([{ kind: "bad-free", lines: [lineOf("foreign")] }]);
  });

  test("counts one mistake of many threads, and names the thread that allocated each block", async () => {
    const { findings } = await outcomeOf(image, "write 10", { blocks: 2, threads: 48 });
    expect(findings).toMatchObject([{ kind: "heap-overflow", count: 96 }]);
    const [access, allocation] = findings[0].sites.map(({ location: { block, thread } }) => [block, thread]);
    expect(allocation).toEqual(access);
  });

  test("calloc's zeros count as written", async () => {
    expect(await outcomeOf(image, "zeros 3", { check: true })).toMatchObject({
      stdout: "0\nafter\n",
      findings: [],
    });
  });

  test("keeps to heapSize, and tells of leaks", async () => {
    let unfreed = [];
    const observer = { onEnd: (summary) => (unfreed = summary.unfreed) };
    await outcomeOf(image, "zeros 0", { observer });
    expect(unfreed).toMatchObject([{ size: 40 }]);
    expect(await outcomeOf(image, "write 0", { heapSize: 39 })).toMatchObject({ kind: "memory-fault" });
  });
});

describe("a slab allocator that cannot be replaced", () => {
  const messagesOf = async ({ chunk = 40, index = 0, frees = 0, isSlab = 1 }) => {
    const buffers = [2 ** 22, Int32Array.of(chunk, index, frees, isSlab)];
    const { findings } = await checkKernel("slabs", "use_chunk", { check: "bounds", buffers });
    return findings.map(({ kind, message }) => `${kind}: ${message}`);
  };

  test.each([
    [{ index: 15 }, []],
    [
      { index: 16 },
      ["heap-overflow: write of 4 bytes at offset 64, past the end of a heap block of 64 bytes"],
    ],
    [
      { index: 1000 },
      ["heap-overflow: write of 4 bytes at offset 4000, past the end of a heap block of 64 bytes"],
    ],
    [
      { index: -1 },
      ["heap-overflow: write of 4 bytes at offset -4, before the start of a heap block of 64 bytes"],
    ],
    [{ chunk: 0, index: -1 }, [expect.stringContaining("at offset -4, before the start")]],
    [{ index: 100_000 }, [expect.stringContaining("a part of the heap that malloc has not handed out")]],
    [{ frees: 1 }, [expect.stringMatching(/^use-after-free/)]],
    [{ frees: 2 }, [expect.stringMatching(/^double-free/), expect.stringMatching(/^use-after-free/)]],
  ])("is followed through its bitfield: %j", async (request, expected) => {
    expect(await messagesOf(request)).toEqual(expected);
  });

  test("is not suspected in a large block that only looks like a slab", async () => {
    expect(await messagesOf({ index: 16, frees: 2, isSlab: 0 })).toEqual([]);
  });
});

describe("global variables", () => {
  test.each(["neighbour 0", "padding 2", "beyond 15", "folded 3"])(
    "have no finding for %s",
    async (words) => {
      expect(await outcomeOf("overruns", words, { threads: 16 })).toMatchObject({ status: 0, findings: [] });
    },
  );

  test.each(["either", "merged"])("may be chosen lane by lane (%s)", async (mode) => {
    expect(await outcomeOf("overruns", mode, { threads: 32 })).toMatchObject({ status: 0, findings: [] });
  });

  test("an index that runs into the next variable names both", async () => {
    const { findings } = await outcomeOf("overruns", "neighbour 1", { threads: 16 });
    expect(findings).toMatchObject([{ kind: "global-overflow", lines: [lineOf("neighbour")], count: 1 }]);
    expect(findings[0].message).toMatch(
      /in the global variable \w+ .*also reaches the global variable first/,
    );
    expect(findings[0].sites[0].location.thread).toEqual([15, 0, 0]);
  });

  test("a write to padding is caught through any pointer", async () => {
    const { findings } = await outcomeOf("overruns", "padding 3");
    const message = "write of 4 bytes at offset 12, past the end of the global variable padded (12 bytes)";
    expect(findings).toMatchObject([{ message, lines: [lineOf("poke")] }]);
  });

  test.each([
    ["read-only", -1],
    ["unmapped", 0],
  ])("a write to the %s memory after the last of them is skipped", async (_, beyondImage) => {
    const last = Number(readImage(readFileSync(imagePath("overruns"))).elf.symbol("last").value);
    const index = (Math.ceil(last / 4096) * 4096 - last) / 4 + beyondImage;
    expect(await outcomeOf("overruns", `beyond ${index}`)).toMatchObject({
      status: 66,
      findings: [{ check: "bounds", count: 1 }],
    });
  });
});

test("an access past the block's LDS is reported", async () => {
  expect(await outcomeOf("overruns", "lds 0", { threads: 64 })).toMatchObject({ findings: [] });
  const message = "write of 4 bytes at LDS offset 256, where the block has 256 bytes";
  expect(await outcomeOf("overruns", "lds 2", { threads: 64 })).toMatchObject({
    stdout: "after\n",
    findings: [{ kind: "lds-overflow", message, count: 2, lines: [lineOf("lds")] }],
  });
});

describe("a buffer of the host's", () => {
  test("is overrun by a grid that is larger than it, whose other threads do their work", async () => {
    const options = { check: "bounds", threads: 8, buffers: [24] };
    const { status, findings, buffers } = await checkKernel("squares-gfx1201", "squares", options);
    expect(status).toBe("finished");
    expect([...new Uint32Array(buffers[0].buffer)]).toEqual([0, 1, 4, 9, 16, 25]);
    expect(findings).toMatchObject([
      { kind: "buffer-overflow", count: 2, object: { kind: "buffer", size: 24 } },
    ]);
    expect(findings[0].sites[0].location.thread).toEqual([6, 0, 0]);
  });

  test("gives zeros to a load past its end, and takes no store or atomic there", async () => {
    const code = [
      set(1, 7),
      set(9, 8000),
      storeData(1, 0),
      addToData(1, 0),
      loadData(1, 0),
      set(9, 0),
      storeData(1, 0),
    ];
    const { findings, data } = await checkCode([set(1, 5), storeData(1, 0), ...code], { check: "bounds" });
    expect(findings.map(({ sites }) => sites[0].action)).toEqual(
      ["write", "atomic update", "read"].map((verb) => `${verb} of 4 bytes`),
    );
    expect(data[0]).toBe(0);
  });
});

describe("how a checked run ends", () => {
  test("a status of the program's own stays", async () => {
    expect(await outcomeOf("overruns", "write 10 3")).toMatchObject({ status: 3, findings: [{ count: 1 }] });
  });

  test("a null pointer stays a fault", async () => {
    expect(await outcomeOf("overruns", "null")).toMatchObject({ status: 139, findings: [] });
  });

  test("a loop that runs away ends in a fault, with the finding that began it", async () => {
    const { status, findings } = await outcomeOf("overruns", "endless");
    expect([status, findings[0].message]).toEqual([
      139,
      expect.stringContaining("at offset 40, past the end"),
    ]);
  });

  test("without this check an overrun is a fault", async () => {
    expect(await outcomeOf("overruns", "write 10", { check: "races" })).toMatchObject({
      status: 139,
      findings: [],
    });
  });
});
