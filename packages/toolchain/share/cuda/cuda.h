/* In CUDA this header has the driver API, which is not provided. Many programs include it and use only the runtime API. */
#pragma once

#include "cuda_runtime.h"

#define CUDA_VERSION CUDART_VERSION
