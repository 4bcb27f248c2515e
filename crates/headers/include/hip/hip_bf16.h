#pragma warplens textual
#pragma once
#include <hip/hip_runtime.h>
#ifdef __HIP_PLATFORM_AMD__
#include <__wl/hip/bfloat16.h>
#else
#include <cuda_bf16.h>
#endif
