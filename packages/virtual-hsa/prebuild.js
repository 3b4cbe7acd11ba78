// Compiles the C library that the tarball ships. The build needs only Node, so without `--required` this may fail.
import { rmSync } from "node:fs";
import { compileLibrary } from "./dist/compile-library.js";
import { prebuiltFolder, sourceFolder } from "./dist/library.js";

const isRequired = process.argv.includes("--required");

rmSync(prebuiltFolder(), { recursive: true, force: true });
try {
  if (process.platform !== "linux") throw new Error("the HSA library can be compiled only on Linux");
  await compileLibrary(sourceFolder(), prebuiltFolder());
} catch (error) {
  if (isRequired) throw error;
  console.warn(error.message);
}
