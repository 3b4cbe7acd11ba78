import { spawnSync } from "node:child_process";
import { GPU } from "../src/index.ts";

export const VECTOR_ADD = { status: 0, stdout: "device: sum[7] = 21\nhost: 0 wrong\n", stderr: "" };

export function runUnderExec(...command) {
  const [node, gpu] = GPU;
  const { status, stdout, stderr } = spawnSync(node, [gpu, "exec", "--timeout=300", ...command], {
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}
