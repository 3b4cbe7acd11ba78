/** Repeats through the library a run that the command refused. It prints the error and its causes, as JSON. */
import { Writable } from "node:stream";
import { type RunOptions, run } from "@gpu/loader";
import type { Thrown } from "../hostile.ts";
import type { Target } from "../target.ts";

const { target, image, options }: { target: Target; image: string; options: RunOptions } = JSON.parse(
  process.argv[2] ?? "",
);
const discard = new Writable({ write: (_chunk, _encoding, done) => done() });

const errors: Thrown[] = [];
await run(image, { ...options, device: target.device, stdout: discard, stderr: discard }).catch(
  (thrown: unknown) => {
    for (let error = thrown; error !== undefined; error = Object(error).cause) {
      const { name = typeof error, code, message = String(error) } = Object(error) as Partial<Thrown>;
      errors.push({ name, code, message });
    }
  },
);
console.log(JSON.stringify(errors));
