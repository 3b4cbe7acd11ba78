import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { findTests, runTests, type Test } from "@gpu/testing";
import { buildSuite, exportSuite, suiteFolder } from "@gpu-tooling/conformance";
import { GPU, measure, medians } from "../measure.ts";
import { nvidiaArch, nvidiaImage, peerLoader, withoutNvidia } from "../nvidia.ts";
import { type Bench, type Suite, timesFaster } from "../suite.ts";

const EMPTY_PROGRAMS = { ours: 500, peer: 50 };

async function prepare(bench: Bench) {
  const libcTests = await bench.asset("libc-tests-22", async (path) => {
    const id = { release: 22, arch: await nvidiaArch() };
    await exportSuite(await buildSuite(id, ["every:10"]), suiteFolder(id), path);
  });
  return { libcTests, empty: await nvidiaImage(bench, "empty", 22), peer: await peerLoader(bench, 22) };
}

/** Milliseconds for each test, the start-up of the whole command included. */
async function underOurs(bench: Bench, tests: readonly Test[]): Promise<number> {
  const manifest = join(bench.scratch, "tests.json");
  await writeFile(manifest, JSON.stringify({ tests }));
  return (await measure([...GPU, "test", "--device", "cuda:0", "--jobs", "1", manifest])).ms / tests.length;
}

async function underPeer(peer: string, tests: readonly Test[]): Promise<number> {
  const { results, seconds } = await runTests(tests, { loader: [peer], jobs: 1 });
  const failure = results.find(({ verdict }) => verdict !== "pass");
  if (failure) throw new Error(`${failure.name} fails under ${peer}: ${failure.message}`);
  return (1000 * seconds) / tests.length;
}

export const suite: Suite<Awaited<ReturnType<typeof prepare>>> = {
  description: "`gpu test` on an NVIDIA GPU, against one `llvm-gpu-loader` process for each test",
  unavailable: withoutNvidia,
  prepare,
  async *run(bench, { libcTests, empty, peer }) {
    const times = (ours: readonly Test[], theirs: readonly Test[]) =>
      medians(bench.runs, [() => underOurs(bench, ours), () => underPeer(peer, theirs)]);

    if (bench.wants("libc tests")) {
      const tests = await findTests([libcTests]);
      yield timesFaster(`each of ${tests.length} libc tests`, ...(await times(tests, tests)), 4);
    }
    if (bench.wants("empty programs")) {
      const tests = Array.from({ length: EMPTY_PROGRAMS.ours }, (_, index) => ({
        name: `${index}`,
        image: empty,
      }));
      const label = `each of ${tests.length} empty programs`;
      yield timesFaster(label, ...(await times(tests, tests.slice(0, EMPTY_PROGRAMS.peer))), 40);
    }
  },
};
