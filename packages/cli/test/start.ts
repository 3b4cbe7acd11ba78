import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { BIN, scratchFile } from "./binaries.ts";

/**
 * Starts the command. With `shell`, it runs as `"$@"` in that script. `ended` gives its status and all its text,
 * and `printed` waits for some of stdout.
 */
export function start(args: string[], { shell = "", env = {}, cwd = ".", read = true } = {}) {
  const command = [process.execPath, BIN, ...args];
  const [program, ...rest] = shell ? ["sh", "-c", shell, "sh", ...command] : command;
  const child = spawn(program, rest, { env: { ...process.env, ...env }, cwd });
  onTestFinished(() => void child.kill("SIGKILL"));

  const text = { stdout: "", stderr: "" };
  for (const name of read ? ["stdout", "stderr"] : ["stderr"]) {
    child[name].setEncoding("latin1").on("data", (chunk) => {
      text[name] += chunk;
    });
  }
  const ends = [once(child, read ? "close" : "exit"), once(child.stderr, "close")];
  return {
    child,
    ended: Promise.all(ends).then(([[status]]) => ({ status, ...text })),
    async printed(wanted: string) {
      while (!text.stdout.includes(wanted)) await once(child.stdout, "data");
    },
  };
}

/** A folder with these files, for the length of the test. */
export function folderWith(files = {}) {
  const folder = dirname(scratchFile("any"));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

/** Runs a line of shell in `cwd`, in which `gpu` is the command, on the emulator. */
export function inFolder(cwd: string, line: string) {
  const shell = `node=$1 bin=$2; gpu() { "$node" "$bin" "$@"; }; ${line}`;
  return start([], { shell, cwd, env: { GPU_DEVICE: "emulator" } }).ended;
}
