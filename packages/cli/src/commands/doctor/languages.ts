import { findSupport, type Language, listClangs } from "@gpu/toolchain";
import { describeError } from "../../report.ts";
import { REVEALING_ARCH, USUAL_ARCH } from "../cc/target.ts";
import { type Finding, note, ok } from "./finding.ts";

const SUBJECTS: readonly (readonly [string, Language])[] = [
  ["OpenCL", "opencl"],
  ["HIP", "hip"],
  ["CUDA source", "cuda"],
  ["OpenMP", "openmp"],
];

function checkLanguage(subject: string, language: Language): Finding {
  try {
    const { arch, clang, uses } = findSupport(language, [REVEALING_ARCH, USUAL_ARCH]);
    return ok(subject, `builds for ${arch} with ${[`clang ${clang.release}`, ...uses].join(", ")}`);
  } catch (error) {
    const [problem = "", ...remedies] = describeError(error).split(/\n */);
    return note(subject, problem, remedies.join("\n"));
  }
}

/** Nobody needs every language, so what is missing is only a note. With no clang, that note says it all. */
export function checkLanguages(): Finding[] {
  return listClangs().length === 0
    ? []
    : SUBJECTS.map(([subject, language]) => checkLanguage(subject, language));
}
