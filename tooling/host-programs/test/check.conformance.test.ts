// `--check` on unmodified host programs.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { buildProgram, GPU } from "../src/index.ts";
import { runUnderExec, VECTOR_ADD } from "./support.ts";

let mistakes;

beforeAll(async () => {
  mistakes = await buildProgram("hip-6", "mistakes.hip", { flags: ["-g"] });
});

test.each([
  ["hip-5", "gfx90a", "vector-add.hip"],
  ["hip-6", "gfx1201", "vector-add.hip"],
  ["llvm-19", "gfx1030", "vector-add.c"],
  ["gcc-12", "gfx906", "vector-add.c"],
])("%s has no finding on %s, in its own runtime's kernels either", async (client, arch, source) => {
  expect(runUnderExec("--check", "--leak-check", await buildProgram(client, source, { arch }))).toEqual(
    VECTOR_ADD,
  );
});

test("one mistake in several processes is one finding, and each process is named", () => {
  const { status, stderr } = runUnderExec(
    "--check=bounds",
    "sh",
    "-c",
    '"$0" overrun && "$0" && "$0" overrun',
    mistakes,
  );
  expect(status).toBe(66);
  expect(stderr).toMatch(/^gpu: buffer-overflow: .* a buffer of 400 bytes \(56 times\)\n/);
  expect(stderr.match(/^gpu: mistakes \(process \d+\) had 1 finding/gm)).toHaveLength(2);
});

test("gpu test checks a host program, with its suppressions", () => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-check-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const tests = ["race", "overrun"].map((name) => ({ name, image: mistakes, args: [name] }));
  writeFileSync(join(folder, "gpu-tests.json"), JSON.stringify({ tests }));
  writeFileSync(join(folder, "rules"), "races:collide\n");
  const [node, gpu] = GPU;
  const args = [gpu, "test", "--check", "--suppressions", "rules", "--json", "-", "."];
  const { results } = JSON.parse(spawnSync(node, args, { cwd: folder, encoding: "utf8" }).stdout);
  expect(results).toMatchObject([
    { verdict: "pass" },
    { verdict: "fail", findings: [{ kind: "buffer-overflow" }] },
  ]);
});
