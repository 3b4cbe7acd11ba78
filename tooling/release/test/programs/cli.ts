// A user's script, which passes every flag that needs no compiler.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

function gpu(line: string, expectedStatus = 0): string {
  const args = ["node_modules/@gpu/cli/dist/gpu.js", ...line.trim().split(/\s+/)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.equal(status, expectedStatus, `gpu ${line}: ${stderr}`);
  return stdout;
}
const json = (path: string) => JSON.parse(readFileSync(path, "utf8"));

const hello = gpu(`load --device emulator:0 --threads 1 --threads-y 1 --threads-z 1 --blocks-x 1 --blocks-y 1
  --blocks-z 1 --timeout 50 --stack-size 64K --heap-size 1G --env A=1 --sandbox . --slots 4 --workers 1 --seed 1
  --print-resource-usage --stats --leak-check --trace trace.json hello.hsaco GPU`);
assert.match(hello, /^Hello, GPU, from thread 0 of block 0$/m);
assert(json("trace.json").traceEvents.length > 0);

gpu(
  "--no-parallelism --blocks 1 --threads-x 3 --kernel squares --arg out:squares.bin:12 squares-gfx1030.hsaco",
);
assert.equal(readFileSync("squares.bin")[8], 4);
gpu("--kernel squares --arg null squares-gfx1030.hsaco", 139);

gpu(`test --device emulator -j 1 --timeout 50 --threads 1 --blocks 1 --filter hello --shard 1/1 --verbose
  --junit results.xml --json results.json gpu-tests.json`);
assert.equal(json("results.json").counts.pass, 1);
assert.match(readFileSync("results.xml", "utf8"), /<testcase name="hello.hsaco"/);

const report = gpu(
  "inspect --target gfx90a --kernel store --sort registers --reverse --wide --json gfx90a.hsaco",
);
assert.equal(JSON.parse(report).images[0].kernels[0].registers, 2);
const diff =
  "diff --target gfx90a --kernel pressure --fail-on spills,registers=+10% report.json gfx90a-spilling.hsaco";
assert.match(gpu(`${diff} --markdown`, 1), /pressure/);
assert.deepEqual(JSON.parse(gpu(`${diff} --json`, 1)).changes[0].after.spills, 18);
assert.match(gpu("extract --target sm_90 --force --output images lz4.fatbin"), /sm_90a\.cubin/);
assert.match(gpu("devices --json"), /emulator/);

const compilerFlags = "--arch --llvm --wave-size --code-object-version --build-libc --llvm-source --no-libc";
for (const help of [gpu("cc --help"), gpu("run --help")]) {
  for (const flag of compilerFlags.split(" ")) assert(help.includes(`${flag} `), flag);
}
