import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Dialect } from "./client.ts";

const [blocks, threads] = [2, 70];

/** What `programs/tour.c` did under a loader. */
export interface Tour {
  readonly status: number | null;
  readonly stdout: string[];
  /** Sorted, since every thread writes. */
  readonly stderr: string[];
}

export function expectedTour(dialect: Dialect): Tour {
  const since = (release: Dialect, ...lines: string[]) => (dialect >= release ? lines : []);
  const stdout = [
    ...["200", "1000", "default"].map((priority) => `constructor: ${priority}`),
    ...["two words", "", "--threads", "é", "(none)"].map((argument) => `argument: ${argument}`),
    "variable: a=b",
    "unset variable: (none)",
    "from stdin",
    "and more",
    "written: 200",
    "position: 211",
    "Line",
    "read: 200",
    "at end: 1",
    "after clearerr: 0",
    "closed: 0",
    "missing file: 1",
    ...since(19, "-7 2.500 one z   | 10000000000 two", "printed: 35"),
    ...since(20, "renamed: 0", `system: ${3 << 8}`),
    ...since(19, "removed: 0"),
    "large block: 3",
    `threads at exit: ${blocks * threads}`,
    ...["default", "1000", "200"].map((priority) => `destructor: ${priority}`),
  ];
  const stderr = Array.from({ length: blocks * threads }, (_, id) => `${id}${".".repeat(id)}`);
  return { status: 42, stdout, stderr: stderr.sort() };
}

/** Runs a build of the tour under a loader's command line, in a folder of its own. */
export function runTour([command = "", ...loaderArgs]: readonly string[], image: string): Tour {
  const cwd = mkdtempSync(join(tmpdir(), "gpu-tour-"));
  try {
    const grid = ["--blocks", `${blocks}`, "--threads", `${threads}`];
    const args = [...loaderArgs, ...grid, image, "two words", "", "--threads", "é"];
    const { status, stdout, stderr, error } = spawnSync(command, args, {
      cwd,
      env: { ...process.env, TOUR_VARIABLE: "a=b" },
      input: "from stdin\nand more\n",
      encoding: "utf8",
      timeout: 50_000,
    });
    if (error) throw error;
    const lines = (text: string) => text.replace(/\n$/, "").split("\n");
    return { status, stdout: lines(stdout), stderr: lines(stderr).sort() };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
