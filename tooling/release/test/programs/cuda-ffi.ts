// This runs with no driver, so the checked calls are made over a library of its own.
import assert from "node:assert/strict";
import {
  CUresult,
  CudaError,
  CudaLibraryError,
  Driver,
  type Functions,
  hostAddressOf,
  type Library,
  openLibrary,
  viewHostMemory,
} from "@gpu/cuda-ffi";

assert.throws(
  () => openLibrary("./absent.so"),
  (error) => error instanceof CudaLibraryError && error.code === "NO_LIBRARY",
);

const bytes = new Uint8Array(4096).fill(7);
assert.equal(viewHostMemory(hostAddressOf(bytes), 4)[3], 7);

const functions: Partial<Functions> = {
  cuInit: () => CUresult.CUDA_SUCCESS,
  cuGetErrorName: () => CUresult.CUDA_ERROR_INVALID_VALUE,
  cuGetErrorString: () => CUresult.CUDA_ERROR_INVALID_VALUE,
  cuMemAlloc: () => CUresult.CUDA_ERROR_OUT_OF_MEMORY,
  cuDeviceGetCount(count) {
    assert(ArrayBuffer.isView(count));
    new DataView(count.buffer, count.byteOffset).setInt32(0, 2, true);
    return CUresult.CUDA_SUCCESS;
  },
};
const cuda = new Driver(functions as Library);
assert.equal(cuda.deviceGetCount(), 2);
assert.throws(
  () => cuda.memAlloc(4),
  (error) => error instanceof CudaError && error.status === 2 && error.call === "cuMemAlloc",
);
