import { defaultArchs } from "@gpu/loader";
import { findSupport, type Language, listClangs } from "@gpu/toolchain";
import { describeError } from "../../report.ts";
import { type Finding, note, ok } from "./finding.ts";

const SUBJECTS: readonly (readonly [string, Language])[] = [
  ["OpenCL", "opencl"],
  ["HIP", "hip"],
  ["CUDA source", "cuda"],
  ["OpenMP", "openmp"],
];

function checkLanguage(subject: string, language: Language, archs: [string, ...string[]]): Finding {
  try {
    const { arch, clang, uses } = findSupport(language, archs);
    return ok(subject, `builds for ${arch} with ${[`clang ${clang.release}`, ...uses].join(", ")}`);
  } catch (error) {
    const [problem = "", ...remedies] = describeError(error).split(/\n */);
    return note(subject, problem, remedies.join("\n"));
  }
}

/** Nobody needs every language, so what is missing is only a note. With no clang, that note says it all. */
export async function checkLanguages(): Promise<Finding[]> {
  if (listClangs().length === 0) return [];
  const archs = await defaultArchs("hip", { isChecked: true });
  return SUBJECTS.map(([subject, language]) => checkLanguage(subject, language, archs));
}
