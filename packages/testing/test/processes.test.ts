import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";

test("the time for which the process is stopped does not count against a test", async () => {
  // The answer is due after the limit by the clock, but before it in the time that the process runs.
  const script = `
    import { afterSeconds } from ${JSON.stringify(new URL("../dist/runners/processes.js", import.meta.url))};
    afterSeconds(3, () => process.exit(124));
    process.on("SIGCONT", () => setTimeout(() => process.exit(0), 100));
    console.log("waiting");
    process.kill(process.pid, "SIGSTOP");`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script]);
  await once(child.stdout, "data");
  await sleep(4000);
  const resume = setInterval(() => child.kill("SIGCONT"), 100);
  const ending = await once(child, "exit");
  clearInterval(resume);
  expect(ending).toEqual([0, null]);
});
