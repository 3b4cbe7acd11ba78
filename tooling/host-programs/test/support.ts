import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { GPU } from "../src/index.ts";

/** What the vector additions give under --leak-check. */
export const VECTOR_ADD = {
  status: 0,
  stdout: "device: sum[7] = 21\nhost: 0 wrong\n",
  stderr: expect.stringMatching(/^gpu: leak check of .*: no leaks\n$/),
};

export function runUnderExec(...command) {
  const [node, gpu] = GPU;
  const { status, stdout, stderr } = spawnSync(node, [gpu, "exec", "--timeout=300", ...command], {
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}
