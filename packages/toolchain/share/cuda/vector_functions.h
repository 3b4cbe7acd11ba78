/* What CUDA declares here is part of cuda_runtime.h. */
#include "cuda_runtime.h"
