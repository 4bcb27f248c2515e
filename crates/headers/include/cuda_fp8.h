// The 8-bit floating-point formats: e4m3 and e5m2 for values, e8m0 and ue5m3 for block scales.
#pragma once
#pragma warplens requires "cuda11.8+"
#include <__wl/minifloat_api.h>

#define __CUDA_FP8_H__
#define __CUDA_FP8_HPP__
#define __CUDA_FP8_TYPES_EXIST__
#define __CUDA_ALIGN__(alignment) __align__(alignment)

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;

enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

#define WL_FP8_CONVERTS __wl_unless("__CUDA_NO_FP8_CONVERSIONS__")
#define WL_FP8_CONVERTS_BACK WL_FP8_CONVERTS __wl_unless("__CUDA_NO_FP8_CONVERSION_OPERATORS__")
#define WL_FROM_12_8 __wl_declared("cuda12.8+")
#define WL_FROM_13_4 __wl_declared("cuda13.4+")

WL_MINI_CLASSES(fp8, FP8, e4m3, , WL_FROM_13_4)
WL_MINI_CLASSES(fp8, FP8, e5m2, , WL_FROM_13_4)
WL_MINI_CLASSES(fp8, FP8, e8m0, WL_FROM_12_8, )
WL_MINI_CLASSES(fp8, FP8, ue5m3, WL_FROM_13_4, )

#define WL_IN_FP8(function, ...) \
    (format == __NV_E4M3 ? __wl::e4m3::function(__VA_ARGS__) : __wl::e5m2::function(__VA_ARGS__))

WL_MINI_ENCODERS(fp8, unsigned short, ,
                 saturate == __NV_SATFINITE ? WL_IN_FP8(encode2, v.x, v.y)
                                            : WL_IN_FP8(convert, v.x, false) | WL_IN_FP8(convert, v.y, false) << 8,
                 const __nv_saturation_t saturate, const __nv_fp8_interpretation_t format)
WL_MINI_TO_HALF(fp8, unsigned short, , WL_IN_FP8, const __nv_fp8_interpretation_t format)
WL_MINI_TO_BFLOAT(fp8, unsigned short, WL_FROM_13_4, WL_IN_FP8, const __nv_fp8_interpretation_t format)

#define WL_SCALE_ENCODER(source, T, source2, T2, format, where)                                                   \
    WL_MINI_ENCODER(source, T, source2, T2, format, unsigned short, where,                                        \
                    __wl::format::convert(v.x, saturate, mode) | __wl::format::convert(v.y, saturate, mode) << 8, \
                    const __nv_saturation_t saturate, const cudaRoundMode mode)
#define WL_SCALE_ENCODERS(format, where)                              \
    WL_SCALE_ENCODER(float, float, float2, float2, format, where)     \
    WL_SCALE_ENCODER(double, double, double2, double2, format, where) \
    WL_SCALE_ENCODER(bfloat16raw, __nv_bfloat16_raw, bfloat162raw, __nv_bfloat162_raw, format, where)

#define WL_IN_E8M0(function, x) __wl::e8m0::function(x)
WL_SCALE_ENCODERS(e8m0, WL_FROM_12_8)
WL_MINI_TO_BFLOAT(e8m0, unsigned short, WL_FROM_12_8, WL_IN_E8M0)

#define WL_IN_UE5M3(function, x) __wl::ue5m3::function(x)
WL_SCALE_ENCODERS(ue5m3, WL_FROM_13_4)
WL_SCALE_ENCODER(halfraw, __half_raw, half2raw, __half2_raw, ue5m3, WL_FROM_13_4)
WL_MINI_TO_HALF(ue5m3, unsigned short, WL_FROM_13_4, WL_IN_UE5M3)
WL_MINI_TO_BFLOAT(ue5m3, unsigned short, WL_FROM_13_4, WL_IN_UE5M3)
