import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildProgram } from "@gpu-tooling/host-programs";
import { exec } from "../dist/index.js";

export const sourcePath = (name: string) => fileURLToPath(new URL(`programs/${name}`, import.meta.url));

export function buildHip(name: string, client = "hip-5", arch?: string) {
  const flags = ["-std=c++17", ...(client === "hip-6" ? ["-lhiprtc"] : [])];
  return buildProgram(client, sourcePath(name), { arch, flags });
}

export async function runToEnd(command: string, args: string[] = [], options = {}) {
  const { status, stdout, stderr } = await exec(command, args, { timeoutMs: 300_000, ...options });
  return { status, stdout: stdout.toString(), stderr: stderr.toString() };
}

/** The fields of a process's or a thread's `stat`, from its state on. */
const statOf = (path: string) => readFileSync(`${path}/stat`, "latin1").replace(/.*\) /s, "").split(" ");

export function isAlive(pid: number) {
  try {
    return statOf(`/proc/${pid}`)[0] !== "Z";
  } catch {
    return false;
  }
}

/** How often each of a process's threads has gone to sleep. */
export const sleepsOf = (pid: number) =>
  readdirSync(`/proc/${pid}/task`).map((task) =>
    Number(
      /^voluntary_ctxt_switches:\s+(\d+)/m.exec(
        readFileSync(`/proc/${pid}/task/${task}/status`, "latin1"),
      )[1],
    ),
  );
