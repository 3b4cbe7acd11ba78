/** The parts of HSA that the emulated GPU does not have. */

import * as hsa from "../../generated/constants.ts";
import { type Handler, StatusError } from "../link/calls.ts";

/** The first row that matches a function's name says what it belongs to, and may give a status of that part's own. */
const MISSING: readonly (readonly [functions: RegExp, part: string, status?: number])[] = [
  [/_image_/, "images or textures", hsa.HSA_EXT_STATUS_ERROR_IMAGE_FORMAT_UNSUPPORTED],
  [/_sampler_/, "samplers", hsa.HSA_EXT_STATUS_ERROR_SAMPLER_DESCRIPTOR_UNSUPPORTED],
  [/_ipc_/, "IPC, by which processes share memory and signals"],
  [/_vmem_/, "virtual memory management"],
  [/_svm_attributes_get/, "record of the advice that was given on memory"],
  [/_svm_/, "SVM unless HSA_XNACK=1 is set"],
  [/_migrate/, "migration of memory"],
  [/_interop_|_dmabuf/, "memory that is shared with other drivers"],
  [/_pcs_|_spm_/, "hardware profiling"],
  [/_ext_program_|_program_code_object/, "HSAIL programs"],
  [/_code_object_|_code_symbol_/, "queries of code objects that are not loaded"],
];

/** Answers every call that has no handler. */
export const refuse: Handler = ({ name }) => {
  const [, part = "support for this function", status = hsa.HSA_STATUS_ERROR] =
    MISSING.find(([functions]) => functions.test(name)) ?? [];
  throw new StatusError(status, `${name} failed: the emulated GPU has no ${part}`);
};
