// The 4-bit floating-point format e2m1. A pair shares one byte.
#pragma once
#pragma warplens requires "cuda12.8+"
#include <cuda_fp6.h>

#define __CUDA_FP4_H__
#define __CUDA_FP4_HPP__
#define __CUDA_FP4_TYPES_EXIST__

typedef unsigned char __nv_fp4_storage_t;
typedef unsigned char __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

enum __nv_fp4_interpretation_t { __NV_E2M1 };

#define WL_FP4_CONVERTS __wl_unless("__CUDA_NO_FP4_CONVERSIONS__")
#define WL_FP4_CONVERTS_BACK WL_FP4_CONVERTS __wl_unless("__CUDA_NO_FP4_CONVERSION_OPERATORS__")

WL_MINI_CLASSES(fp4, FP4, e2m1, , WL_FROM_13_4)

#define WL_IN_FP4(function, ...) __wl::e2m1::function(__VA_ARGS__)

WL_MINI_ENCODERS(fp4, unsigned char, , WL_IN_FP4(encode2, v.x, v.y, mode),
                 const __nv_fp4_interpretation_t format, const cudaRoundMode mode)
WL_MINI_TO_HALF(fp4, unsigned char, , WL_IN_FP4, const __nv_fp4_interpretation_t format)
WL_MINI_TO_BFLOAT(fp4, unsigned char, WL_FROM_13_4, WL_IN_FP4, const __nv_fp4_interpretation_t format)
