/** The benchmarks' programs are correct, so no check may find anything in them. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "@gpu/loader";
import { compileImage, findClang } from "@gpu/toolchain";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { buildImage, KERNELS, launch } from "../src/everyday.ts";
import { workloadPath } from "../src/measure.ts";

const folder = mkdtempSync(join(tmpdir(), "gpu-silence-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("everyday.cl", () => {
  const targets = ["gfx1030", "gfx942"];
  const runner = [
    process.execPath,
    new URL("../dist/kernel-loop.js", import.meta.url).pathname,
    "--check",
    "all",
  ];
  beforeAll(() => Promise.all(targets.map((target) => buildImage(target, join(folder, target)))));

  // The runner fails on a finding.
  test.each(KERNELS.map((kernel, at) => [kernel.name, targets[at % 2], kernel]))(
    "%s on %s",
    async (_, target, kernel) => {
      expect((await launch([...runner, join(folder, target)], kernel, 1)).checksum).toBeGreaterThan(0);
    },
  );
});

test.each([
  ["compute.c", "gfx942", { blocks: 64, threads: 256 }, ["hash 4", "mandelbrot 4", "matmul 1", "sort 1"]],
  ["hostcalls.c", "gfx1201", { blocks: 2, threads: 64 }, ["ping 3", "printf 3", "write 2", "malloc 5"]],
])("%s on %s", async (source, arch, grid, commands) => {
  const image = await compileImage(workloadPath(source), { arch, clang: findClang(19) });
  for (const command of commands)
    expect(
      await run(image, { ...grid, args: command.split(" "), check: true, cwd: folder }),
      command,
    ).toMatchObject({ status: 0, findings: [] });
});
