// __half and __half2.
#pragma once
#include <__wl/float16_api.h>
#include <nv/target>

#define __CUDA_FP16_H__
#define __CUDA_FP16_HPP__
#define __CUDA_FP16_TYPES_EXIST__

#define CUDART_ZERO_FP16 __ushort_as_half((unsigned short)0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half((unsigned short)0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half((unsigned short)0x0001)
#define CUDART_ONE_FP16 __ushort_as_half((unsigned short)0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half((unsigned short)0x7bff)
#define CUDART_INF_FP16 __ushort_as_half((unsigned short)0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half((unsigned short)0x7fff)

struct __align__(2) __half_raw { unsigned short x; };
struct __align__(4) __half2_raw { unsigned short x, y; };
struct __nv_bfloat16;

#define WL_ONE __half
#define WL_TWO __half2
#define WL_ONE_RAW __half_raw
#define WL_TWO_RAW __half2_raw
#define WL_OTHER __nv_bfloat16
#define WL_FORMAT __wl::f16
// CUDA 12.2 began to emulate what old targets lack, except fma and most transcendentals.
#define WL_BASIC
#define WL_ARITHMETIC __wl_declared("sm_53+ | cuda12.2+")
#define WL_MASKS __wl_declared("(sm_53+ & cuda12.0+) | cuda12.2+")
#define WL_DIRECTED_SPACE WL_HOST_DEVICE
#define WL_CONVERTIBLE __wl_unless("__CUDA_NO_HALF_CONVERSIONS__")

WL_SCALAR_CLASS(__wl::bf16)
WL_PAIR_CLASS(const __half2 &&)
WL_CONVERSION_FUNCTIONS(half)
WL_PACKING_FUNCTIONS(half)
WL_ARITHMETIC_FUNCTIONS
WL_FUSED_FUNCTIONS(__wl_declared("sm_53+"), __wl_declared("sm_80+ | (sm_53+ & cuda12.2+)"))
WL_OPERATOR_FUNCTIONS("__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF2_OPERATORS__")
WL_MATH_FUNCTIONS(__wl_declared("sm_53+"))
WL_MEMORY_FUNCTIONS(__wl_declared("sm_70+"), __wl_declared("sm_60+ | cuda12.2+"))

#define WL_LEGACY_SHUFFLE_16(name, mode, Lane, last, T, Bits)        \
    WL_LEGACY_SHUFFLE T name(const T a, Lane lane, int width = 32) { \
        unsigned int bits = __builtin_bit_cast(Bits, a);             \
        return __builtin_bit_cast(T, (Bits)name(bits, lane, width)); \
    }
WL_EACH_SHUFFLE(WL_LEGACY_SHUFFLE_16, __half, unsigned short)
WL_EACH_SHUFFLE(WL_LEGACY_SHUFFLE_16, __half2, unsigned int)

__wl_unless("CUDA_NO_HALF") typedef __half half;
__wl_unless("CUDA_NO_HALF") typedef __half2 half2;
__wl_unless("CUDA_NO_HALF") typedef __half __nv_half;
__wl_unless("CUDA_NO_HALF") typedef __half2 __nv_half2;
__wl_unless("CUDA_NO_HALF") typedef __half nv_half;
__wl_unless("CUDA_NO_HALF") typedef __half2 nv_half2;
__wl_unless("CUDA_NO_HALF") typedef __half_raw __nv_half_raw;
__wl_unless("CUDA_NO_HALF") typedef __half2_raw __nv_half2_raw;

#include <__wl/float16_reset.h>
