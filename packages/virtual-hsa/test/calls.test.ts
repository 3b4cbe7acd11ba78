import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import * as hsa from "../src/generated/constants.ts";
import { sourceFolder } from "../src/library.ts";
import { Program } from "./program.ts";

const sourceOf = (name) => readFileSync(join(sourceFolder(), name), "utf8");

test("every function that the library refuses fails, with a line that names it", () => {
  const program = new Program();
  const names = Array.from(sourceOf("refused.c").matchAll(/^REFUSE\((\w+)\)/gm), ([, name]) => name);
  expect(names).toContain("hsa_amd_ipc_memory_create");
  expect(names.filter((name) => program.call(name).status === hsa.HSA_STATUS_SUCCESS)).toEqual([]);
  expect(program.said).toEqual(
    names.map((name) => expect.stringMatching(`^${name} failed: the emulated GPU has no`)),
  );
});

test("every other function that the library forwards has a handler", () => {
  const definitions = readdirSync(sourceFolder())
    .filter((name) => name.endsWith(".c") && name !== "refused.c")
    .flatMap((name) => sourceOf(name).split(/\n(?=[a-zA-Z#])/));
  const forwarded = definitions
    .filter((text) => /^DEFINE_(QUERY|ITERATION)|^[a-z].*\b(FORWARD|ASK|THIS_CALL|__func__)\b/s.test(text))
    .map((text) => /^(?:DEFINE_\w+\(|[^(]*?)(\w+)[()]/.exec(text)[1]);
  const program = new Program({ leakCheck: true });
  for (const name of forwarded) program.call(name);

  expect(forwarded).toEqual(expect.arrayContaining(["hsa_agent_get_info", "hsa_queue_create", "find_block"]));
  const needUnifiedMemory = ["hsa_amd_svm_prefetch_async", "hsa_amd_svm_attributes_set"];
  const refused = program.said.flatMap((line) => /^(\w+) failed/.exec(line)?.[1] ?? []);
  expect(refused).toEqual(["query_segment_descriptors", ...needUnifiedMemory]);
});

test("each GPU has its own pools and its own place on the bus", () => {
  const program = new Program({ gpus: 3 });
  const pools = program.gpus.flatMap((gpu) => program.ask("hsa_amd_agent_iterate_memory_pools", [gpu]));
  const places = program.gpus.map(
    (gpu) => `${program.call("hsa_agent_get_info", [gpu, hsa.HSA_AMD_AGENT_INFO_BDFID]).output}`,
  );
  expect([new Set(pools).size, new Set(places).size]).toEqual([12, 3]);
});

test("a handle of the wrong kind, or one that has been destroyed, is refused", () => {
  const program = new Program();
  const { executable } = program.load();
  const [symbol] = program.ask("hsa_executable_iterate_symbols", [executable]);
  program.ask("hsa_executable_destroy", [executable]);
  expect([
    program.call("hsa_agent_get_info", [program.devicePool]).status,
    program.call("hsa_executable_symbol_get_info", [symbol]).status,
  ]).toEqual([hsa.HSA_STATUS_ERROR_INVALID_AGENT, hsa.HSA_STATUS_ERROR_INVALID_EXECUTABLE_SYMBOL]);
});

test.each([
  [
    "gfx1100",
    (bytes) => bytes,
    hsa.HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS,
    "it is for gfx1030, but the emulated GPU is gfx1100",
  ],
  [
    "gfx1030",
    (bytes) => bytes.subarray(0, 3000),
    hsa.HSA_STATUS_ERROR_INVALID_CODE_OBJECT,
    "cannot load a code object",
  ],
])("a code object that a %s cannot load is refused with the reason", (target, damage, status, reason) => {
  const program = new Program({}, target);
  const [reader] = program.ask(
    "hsa_code_object_reader_create_from_memory",
    [],
    damage(readFileSync(imagePath("kernels"))),
  );
  const [executable] = program.ask("hsa_executable_create_alt");
  const answer = program.call("hsa_executable_load_agent_code_object", [executable, program.gpu, reader]);
  expect(answer.status).toBe(status);
  expect(program.said).toEqual([expect.stringContaining(reason)]);
});
