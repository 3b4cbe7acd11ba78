import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { readImage } from "@gpu/codeobject";
import { run } from "@gpu/loader";
import { beforeAll, describe, expect, test } from "vitest";
import { currentRelease } from "../../dist/index.js";
import { build, source } from "../images.ts";
import { useGpus } from "../support.ts";

useGpus(["gfx1030"], { clockFrequency: 25_000_000 });

describe.each([32, 64])("an LLVM 19 program in wave%i, with a Worker playing the GPU", (waveSize) => {
  let image: Buffer;
  beforeAll(async () => {
    image = readFileSync(await build([source("hello.c")], { waveSize }));
  });

  async function play(ending?: string) {
    const gpu = new Worker(new URL("./scripted-gpu.js", import.meta.url), { workerData: { image, ending } });
    const options = {
      device: "hsa",
      argv0: "hello",
      args: ["one", ""],
      env: { KEY: "value" },
      blocks: 20,
      threads: [64, 2],
      timeoutMs: 120_000,
    };
    const [[seen], result] = await Promise.all([once(gpu, "message"), run(image, options)]);
    return { seen, ...result, stdout: result.stdout.toString() };
  }

  const printed = ["_begin", "_start"]
    .flatMap((kernel) =>
      [0, 1].flatMap((wave) => [0, waveSize - 1].map((lane) => `${kernel} ${wave}.${lane}\n`)),
    )
    .join("");

  test("gets the right packets, arguments and client, and its calls are served", async () => {
    const { seen, status, stdout } = await play();
    expect({ status, stdout }).toEqual({ status: 42, stdout: printed });

    for (const kernel of readImage(image).kernels.filter(({ name }) => name in seen)) {
      const isStart = kernel.name === "_start";
      const { ports } = seen[kernel.name].buffer;
      expect(ports).toBeGreaterThanOrEqual((20 * 128) / waveSize);
      expect(seen[kernel.name]).toMatchObject({
        descriptor: kernel.descriptor.address,
        dimensions: isStart ? 2 : 1,
        workgroupSize: isStart ? [64, 2, 1] : [1, 1, 1],
        gridSize: isStart ? [1280, 2, 1] : [1, 1, 1],
        privateSegmentSize: kernel.privateSegmentSize + (kernel.usesDynamicStack ? 16_384 : 0),
        buffer: {
          offsets: [4 * ports, 8 * ports, 24 * ports],
          mapping: { location: "system", coherent: true },
        },
      });
    }
    for (const kernel of [seen._begin, seen._start]) {
      expect(kernel).toMatchObject({
        argc: 3,
        argv: ["hello", "one", ""],
        envp: ["KEY=value"],
        written: [11, 12, 11, 12],
      });
    }
    // A runtime that cannot tell the frequency leaves libc's default.
    expect(seen.clockFrequency).toBe(currentRelease().tellsClockFrequency ? 25_000_000n : 100_000_000n);
  });

  test.each([
    ["trap", 132],
    ["page fault", 139],
  ])("ends on a %s with status %i, and its output written", async (ending, expected) => {
    const { status, stdout, message } = await play(ending);
    expect({ status, stdout, message }).toEqual({
      status: expected,
      stdout: printed,
      message: expect.stringContaining("_start"),
    });
  });
});
