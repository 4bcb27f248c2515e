#pragma warplens textual
#pragma once
#include <hip/hip_runtime.h>
#ifdef __HIP_PLATFORM_AMD__
#include <__wl/hip/half.h>
#else
#include <cuda_fp16.h>
#endif
