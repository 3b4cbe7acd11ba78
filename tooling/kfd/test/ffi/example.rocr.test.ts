import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { currentRelease, emulatedEnvironment } from "../../dist/index.js";

test("the example lists each agent with its pools and ISAs", () => {
  const example = join(import.meta.dirname, "../../../../packages/hsa-ffi/examples/agents.js");
  const env = {
    ...process.env,
    ...emulatedEnvironment(currentRelease().name, ["gfx90a"], { vramSize: 2 ** 30 }),
  };
  const [, cpu, gpu] = execFileSync(process.execPath, [example], { env, encoding: "utf8" }).split(
    /^Agent \d\n/m,
  );
  expect(cpu).toMatch(/Device Type: +CPU\n.*GLOBAL; KERNARG, FINE GRAINED/s);
  expect(gpu).toMatch(
    /Name: +gfx90a\n.*GLOBAL; COARSE GRAINED; 1048576 KB.*GROUP; 64 KB.*amdgcn-amd-amdhsa--gfx90a/s,
  );
});
