// A GPU program calls an async TypeScript function.
//
//   npx tsx 05-host-call/main.ts [ARCH]

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cHeader, hostCall, inherit, run } from "@gpu/loader";
import { compile } from "@gpu/toolchain";

const sha256 = hostCall("sha256", { args: { text: "string" }, result: "string" }, async ({ text }) => {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Buffer.from(digest).toString("hex");
});

const build = await mkdtemp(join(tmpdir(), "digest-"));
const image = join(build, "digest");
await writeFile(join(build, "calls.h"), cHeader([sha256]));
await compile([join(import.meta.dirname, "digest.c"), "-I", build, "-o", image], {
  arch: process.argv[2] ?? "gfx1030",
});

const args = ["abc", "GPU"];
const { status } = await run(image, { args, threads: args.length, calls: [sha256], stdout: inherit });
await rm(build, { recursive: true });
process.exitCode = status;
