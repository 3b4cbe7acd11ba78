/** Why LLVM's back end could not generate each test that it crashed on, by the test's name. */
export type Crashes = Record<string, string>;

/** Reads the log of a failed build. Returns undefined if anything but such a crash went wrong. */
export function crashesIn(log: string): Crashes | undefined {
  const crashes: Crashes = {};
  for (const failure of log.split(/^FAILED: /m).slice(1)) {
    const name = /^\S*\/libc\.test\.([^/\s]+?)(?:\.__hermetic__)?\.__build__/.exec(
      failure.replace(/^\[code=\d+\] /, ""),
    )?.[1];
    const reason = /(?:LLVM ERROR|error in backend): (?!out of memory|IO failure)(.*)/.exec(failure)?.[1];
    if (!name || !reason) return undefined;
    crashes[name] = reason;
  }
  return Object.keys(crashes).length > 0 ? crashes : undefined;
}
