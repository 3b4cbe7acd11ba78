/* Every source of a CUDA program is compiled with this file first. It is empty for those that are only host code. */
#ifdef __HIP__
#define __CUDACC__ 1
#include "../cuda_runtime.h"

#ifndef __CUDA_ARCH__
/* By this mark, a later command that links the object knows that it is CUDA. */
__asm__(".ident \"CUDA source, compiled as HIP\"");
#endif
#endif
