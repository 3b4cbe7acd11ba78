// The host's half of ROCm's device libraries, which HIP and OpenCL kernels call in place of LLVM's libc.
export { type HostcallOptions, HostcallServer } from "./hostcall.ts";
export { PrintfBuffer } from "./printf-buffer.ts";
