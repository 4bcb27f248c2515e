#pragma warplens textual
#pragma once
#include <hip/hip_runtime.h>
#ifdef __HIP_PLATFORM_AMD__
#include <__wl/hip/groups.h>
#else
#include <cooperative_groups.h>
#endif
