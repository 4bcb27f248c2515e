#pragma warplens textual
#pragma once
#include <hip/hip_runtime.h>
#ifdef __HIP_PLATFORM_AMD__
#include <__wl/hip/float8.h>
#else
#include <cuda_fp8.h>
#endif
