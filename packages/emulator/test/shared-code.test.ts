import { expect, onTestFinished, test, vi } from "vitest";
import { CodeCache } from "../src/execute/code-cache.ts";
import { Area, FAST_MEMORY } from "../src/layout.ts";
import { createMemory, Memory } from "../src/memory/memory.ts";
import { packIsa } from "../src/variant.ts";
import { assemble } from "./instructions/assembler.ts";

test("a worker uses the modules that it is sent, unless the code has changed since", () => {
  const memory = new Memory(createMemory());
  memory.words.set(assemble("gfx10.3", "s_endpgm"), Area.heap / 4);
  memory.permit(Area.heap, 64, "read");
  const wave = { pc: FAST_MEMORY + Area.heap, variant: packIsa("gfx10.3", 32) };
  const [caller, prompt, late] = [0, 1, 2].map(
    (thread) => new CodeCache(memory, { thread, isRepeatable: false, serve() {} }),
  );
  caller.prepare(wave);
  const translations = vi.spyOn(memory, "fetch");
  onTestFinished(() => translations.mockRestore());

  prompt.adopt(structuredClone(caller.share(1)));
  expect(prompt.prepare(wave)).toBe(true);
  expect(translations).not.toHaveBeenCalled();

  const sent = caller.share(2);
  memory.words[Area.codeEpoch / 4]++;
  late.adopt(sent);
  expect(late.prepare(wave)).toBe(true);
  expect(translations).toHaveBeenCalled();
});
