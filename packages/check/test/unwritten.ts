/** Runs the kernels of the device client's `unwritten.c`, and says what its comments expect of them. */
import { readFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import { finish } from "../../emulator/test/kernels.ts";
import { linesOf, onCheckedMachine } from "./run.ts";

export const UNWRITTEN = new URL("../../../tooling/device-client/programs/unwritten.c", import.meta.url)
  .pathname;

const lines = readFileSync(UNWRITTEN, "utf8").split("\n");

/** Each kernel's findings: how the value is used, the line of that, and the line of the read. */
export const EXPECTED = {};
let read;
lines.forEach((text, index) => {
  const [, name] = /^CASE\((\w+)\)/.exec(text) ?? [];
  if (name) EXPECTED[name] = [];
  const [, mark] = /; +\/\/ (read|branch|address)$/.exec(text) ?? [];
  if (mark === "read") read = index + 1;
  else if (mark) EXPECTED[Object.keys(EXPECTED).at(-1)].push([mark, index + 1, read]);
});

/** Gives each kernel's findings. */
export async function checkUnwritten(path, options = {}) {
  const { byKernel } = await onCheckedMachine(
    async (machine, checker) => {
      const program = machine.load(readImage(readFileSync(path)));
      const byKernel = {};
      for (const name of Object.keys(EXPECTED)) {
        const [out, zeros, fresh] = [false, false, true].map((isPrivate) =>
          machine.memory.allocate(1024, 256, { isPrivate }),
        );
        machine.memory.view(zeros, 1024).fill(0);
        const args = new Uint8Array(BigUint64Array.of(out, zeros, fresh).buffer);
        const status = finish(program.kernel(name).launch({ blocks: [1, 1, 1], threads: [64, 1, 1], args }));
        if (status !== "finished") throw new Error(`${name}: ${status.message}`);
        byKernel[name] = (await checker.takeResults()).findings;
      }
      return { byKernel };
    },
    { check: ["uninitialised", "waits"], ...options },
  );
  return byKernel;
}

/** A finding in the form of `EXPECTED`. */
export const outline = (finding) => [finding.message.split(" ").at(-1), ...linesOf(finding, "unwritten.c")];
