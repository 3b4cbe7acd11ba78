import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cHeader, hostCall, type Signature } from "@gpu/rpc/calls";
import { compileOnClient } from "./client.ts";

/** What `programs/calls.c` calls. A test gives each the handler that it wants. */
export const signatures = {
  mix: {
    args: { a: "i32", b: "u32", c: "i64", d: "u64", e: "f32", f: "f64", g: "i32", h: "i32", id: "u32" },
    result: "f64",
  },
  greet: { args: { name: "string", times: "u32" }, result: "string" },
  flip: { args: { data: "bytes" }, result: "bytes" },
  rank: { args: { id: "u32" }, result: "u32" },
  notify: {},
} as const;

export async function buildCalls(output: string, arch: string): Promise<void> {
  const calls = Object.entries<Signature>(signatures).map(([name, signature]) =>
    hostCall(name, signature, () => {}),
  );
  const folder = await mkdtemp(join(tmpdir(), "gpu-calls-"));
  try {
    await writeFile(join(folder, "calls.h"), cHeader(calls));
    const args = ["tooling/device-client/programs/calls.c", "-I", folder, "-Werror", "-o", output];
    await compileOnClient(args, { arch, dialect: 22 });
  } finally {
    await rm(folder, { recursive: true });
  }
}
