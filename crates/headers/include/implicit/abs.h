// The absolute values of integers, which CUDA and HIP declare alike.
#pragma once
#include <__wl/api.h>

WL_HOST_DEVICE int abs(int x) { return __builtin_abs(x); }
WL_HOST_DEVICE long abs(long x) { return __builtin_labs(x); }
WL_HOST_DEVICE long long abs(long long x) { return __builtin_llabs(x); }
WL_HOST_DEVICE long labs(long x) { return __builtin_labs(x); }
WL_HOST_DEVICE long long llabs(long long x) { return __builtin_llabs(x); }
