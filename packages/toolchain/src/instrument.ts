import { ToolchainError } from "./errors.ts";
import { shippedPath } from "./share.ts";
import { tripleOf } from "./target.ts";

/**
 * The flags that compile bounds checks into arrays on the stack, in LDS and in global memory. Clang's driver refuses
 * sanitizers for a GPU, so they go straight to its compiler.
 */
export function boundsCheckFlags(release: number, arch: string): string[] {
  if (tripleOf(arch) !== "amdgcn-amd-amdhsa")
    throw new ToolchainError(
      "BAD_TARGET",
      `Checks run on the emulator, which needs code for an AMD GPU, such as gfx1201, and not for ${arch}.`,
    );
  // Up to release 19, a check of a pointer can only trap, which ends the run and says nothing.
  const checks = release > 19 ? "array-bounds,local-bounds" : "array-bounds";
  return [
    "-g",
    // Otherwise an array at the end of a struct is never checked, in case it stands for a longer one.
    "-fstrict-flex-arrays=1",
    ...["-Xclang", `-fsanitize=${checks}`, "-Xclang", `-fsanitize-recover=${checks}`],
    ...["-include", shippedPath("check", "handlers.h")],
  ];
}
