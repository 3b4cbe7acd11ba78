/** Where our build of LLVM's libc departs from LLVM's own configuration for GPUs. */

import { existsSync, readFileSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ToolchainError } from "./errors.ts";
import { shippedPath } from "./share.ts";
import type { Triple } from "./target.ts";

/** Functions that need no operating system, and that LLVM leaves out for GPUs. A release gives those that it has. */
const MORE_FUNCTIONS = {
  math: "logb logbf",
  stdio: "sscanf",
  stdlib: "at_quick_exit quick_exit",
  time: "asctime asctime_r difftime gmtime gmtime_r mktime",
};

/** These are taken from release 22 on, where they are known to build for a GPU. */
const WIDE_CHARACTER_FUNCTIONS = {
  stdlib: "mbstowcs mbtowc wcstombs wctomb",
  wchar: `btowc mblen mbrlen mbrtowc mbsinit mbsrtowcs wcrtomb wcscat wcschr wcscmp wcscpy wcscspn wcsncat wcsncmp
    wcsncpy wcspbrk wcsrchr wcsrtombs wcsspn wcsstr wcstok wmemchr wmemcmp wmemcpy wmemmove wmemset`,
};

function entrypointLines(libc: string, functions: Readonly<Record<string, string>>): string[] {
  return Object.entries(functions).flatMap(([header, names]) => {
    const [folder, list] = header === "math" ? ["math/generic", "LIBM"] : [header, "LIBC"];
    const rules = readFileSync(join(libc, "src", folder, "CMakeLists.txt"), "utf8");
    const buildable = [...rules.matchAll(/^add_entrypoint_object\(\s*(\w+)/gm)].map(([, name]) => name);
    return names
      .split(/\s+/)
      .filter((name) => buildable.includes(name))
      .map((name) => `list(APPEND TARGET_${list}_ENTRYPOINTS libc.src.${header}.${name})`);
  });
}

/** Writes a configuration folder into `tree`, and returns the CMake variables that make the libc's build use it. */
export async function libcSettings(
  release: number,
  source: string,
  triple: Triple,
  tree: string,
): Promise<Record<string, string>> {
  const libc = join(source, "libc");
  const vendor = triple === "amdgcn-amd-amdhsa" ? "amdgpu" : "nvptx";
  const original = (name: string) => {
    const path = [`gpu/${vendor}`, "gpu"]
      .map((folder) => join(libc, "config", folder, name))
      .find(existsSync);
    if (!path) throw new ToolchainError("BAD_SOURCE", `${libc} has no config/gpu/${name}.`);
    return readFile(path, "utf8");
  };
  const ending = await readFile(shippedPath("libc", "entrypoints.cmake"), "utf8");
  const entrypoints = [
    await original("entrypoints.txt"),
    ...entrypointLines(libc, MORE_FUNCTIONS),
    ...(release >= 22 ? entrypointLines(libc, WIDE_CHARACTER_FUNCTIONS) : []),
    ending,
  ];
  const folder = join(tree, "gpu-config");
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "entrypoints.txt"), entrypoints.join("\n"));
  for (const name of ["config.json", "headers.txt"])
    await writeFile(join(folder, name), await original(name));
  return {
    LIBC_CONFIG_PATH: folder,
    // Otherwise snprintf prints "%f" as it stands, and takes the next argument from the wrong place.
    LIBC_CONF_PRINTF_DISABLE_FLOAT: "OFF",
    LIBC_CONF_SCANF_DISABLE_FLOAT: "OFF",
    // Release 19 would copy in ROCm's math if it were installed, and the libc would differ between machines.
    CMAKE_DISABLE_FIND_PACKAGE_AMDDeviceLibs: "ON",
    CMAKE_PROJECT_INCLUDE: shippedPath("libc", "out-of-line.cmake"),
  };
}
