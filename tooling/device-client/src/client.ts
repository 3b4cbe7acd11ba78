import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Clang, compile, findClang, type TargetOptions } from "@gpu/toolchain";

export const repository = fileURLToPath(new URL("../../..", import.meta.url));
const client = "tooling/device-client/client";

export const dialects = [18, 19, 20, 21, 22, 23] as const;
export type Dialect = (typeof dialects)[number];

export interface ClientOptions extends TargetOptions {
  /** The LLVM release whose protocol and start-up the program follows. */
  readonly dialect: Dialect;
  /** Any clang can build any dialect. The default is 19. */
  readonly clang?: Clang | undefined;
}

/**
 * Like `compile`, on our own client instead of LLVM's libc. Relative paths start at the repository's root.
 */
export function compileOnClient(args: readonly string[], options: ClientOptions): Promise<string> {
  const sources = readdirSync(join(repository, client)).filter((name) => name.endsWith(".c"));
  return compile(
    [
      ...[`-DDIALECT=${options.dialect}`, "-isystem", `${client}/include`],
      ...[
        "-Os",
        "-Wall",
        "-fno-builtin",
        "-fno-inline-functions",
        "-fvisibility=hidden",
        "-ffile-compilation-dir=.",
      ],
      ...sources.sort().map((name) => `${client}/${name}`),
      ...args,
    ],
    { ...options, clang: options.clang ?? findClang(19), libc: false, cwd: repository },
  );
}
