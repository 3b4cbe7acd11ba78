// A GPU program calls an async TypeScript function.
//
//   npx tsx 05-host-call/main.ts [ARCH]

import { writeFile } from "node:fs/promises";
import { cHeader, hostCall, inherit, run } from "@gpu/loader";
import { compileImage } from "@gpu/toolchain";

const sha256 = hostCall("sha256", { args: { text: "string" }, result: "string" }, async ({ text }) => {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Buffer.from(digest).toString("hex");
});

await writeFile(new URL("calls.h", import.meta.url), cHeader([sha256]));
const image = await compileImage(new URL("digest.c", import.meta.url), {
  arch: process.argv[2] ?? "gfx1030",
});

const args = ["abc", "GPU"];
const { status } = await run(image, { args, threads: args.length, calls: [sha256], stdout: inherit });
process.exitCode = status;
