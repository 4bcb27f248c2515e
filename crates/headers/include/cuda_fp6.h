// The 6-bit floating-point formats e2m3 and e3m2. Each value takes a byte.
#pragma once
#pragma warplens requires "cuda12.8+"
#include <cuda_fp8.h>

#define __CUDA_FP6_H__
#define __CUDA_FP6_HPP__
#define __CUDA_FP6_TYPES_EXIST__

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned int __nv_fp6x4_storage_t;

enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };

#define WL_FP6_CONVERTS __wl_unless("__CUDA_NO_FP6_CONVERSIONS__")
#define WL_FP6_CONVERTS_BACK WL_FP6_CONVERTS __wl_unless("__CUDA_NO_FP6_CONVERSION_OPERATORS__")

WL_MINI_CLASSES(fp6, FP6, e2m3, , WL_FROM_13_4)
WL_MINI_CLASSES(fp6, FP6, e3m2, , WL_FROM_13_4)

#define WL_IN_FP6(function, ...) \
    (format == __NV_E2M3 ? __wl::e2m3::function(__VA_ARGS__) : __wl::e3m2::function(__VA_ARGS__))

WL_MINI_ENCODERS(fp6, unsigned short, , WL_IN_FP6(encode2, v.x, v.y, mode),
                 const __nv_fp6_interpretation_t format, const cudaRoundMode mode)
WL_MINI_TO_HALF(fp6, unsigned short, , WL_IN_FP6, const __nv_fp6_interpretation_t format)
WL_MINI_TO_BFLOAT(fp6, unsigned short, WL_FROM_13_4, WL_IN_FP6, const __nv_fp6_interpretation_t format)
