import { LineChecker } from "../line-checker.ts";
import type { Rig } from "../rig.ts";

/** A flood from lanes that part ways over printf, puts and fwrite, with lines of one packet and of two. */
export async function lines(rig: Rig): Promise<string> {
  const count = rig.options.lines;
  const child = rig.load([
    "--blocks",
    "32",
    "--threads",
    "128",
    rig.target.images.abuse,
    "lines",
    "0",
    `${count}`,
  ]);
  const checker = new LineChecker(0, count);
  child.process.stdout?.on("data", (text: string) => checker.add(text));
  await child.expect({ status: 0, stderr: "" }, rig.timeLeftMs).catch((error: Error) => {
    rig.failures.push(error.message);
  });
  if (checker.problem) rig.failures.push(checker.problem);
  return `${count} lines from 4096 threads`;
}
