import type { Rig } from "../rig.ts";

/** Every option of `run`, with values of every wrong type, as a caller with no type checker may pass them. */
export async function misuse(rig: Rig): Promise<string> {
  const child = rig.subject("wrong-options", {}, ["--no-warnings"]);
  await child.expect({ status: 0, stderr: "" }, rig.timeLeftMs);
  const { refused, accepted, problems } = JSON.parse(child.stdout);
  rig.failures.push(...problems);
  return `${refused} values refused, and ${accepted} taken`;
}
