// Arithmetic with a chosen rounding mode. None of it is ever fused with a neighbouring operation.
#pragma once
#include <implicit/vector_types.h>

#define WL_ROUNDED(mode, ptx, ptx_integer)                                                                  \
    WL_DEVICE float __fadd_##mode(float x, float y) { return WL_F32(add_##ptx, x, y); }                     \
    WL_DEVICE float __fsub_##mode(float x, float y) { return WL_F32(add_##ptx, x, -y); }                    \
    WL_DEVICE float __fmul_##mode(float x, float y) { return WL_F32(mul_##ptx, x, y); }                     \
    WL_DEVICE float __fdiv_##mode(float x, float y) { return WL_F32(div_##ptx, x, y); }                     \
    WL_DEVICE float __frcp_##mode(float x) { return WL_F32(rcp_##ptx, x); }                                 \
    WL_DEVICE float __fsqrt_##mode(float x) { return WL_F32(sqrt_##ptx, x); }                               \
    WL_DEVICE float __fmaf_##mode(float x, float y, float z) { return WL_F32(fma_##ptx, x, y, z); }         \
    WL_DEVICE float __fmaf_ieee_##mode(float x, float y, float z) { return __nvvm_fma_##ptx##_f(x, y, z); } \
    WL_DEVICE double __dadd_##mode(double x, double y) { return __nvvm_add_##ptx##_d(x, y); }               \
    WL_DEVICE double __dsub_##mode(double x, double y) { return __nvvm_add_##ptx##_d(x, -y); }              \
    WL_DEVICE double __dmul_##mode(double x, double y) { return __nvvm_mul_##ptx##_d(x, y); }               \
    WL_DEVICE double __ddiv_##mode(double x, double y) { return __nvvm_div_##ptx##_d(x, y); }               \
    WL_DEVICE double __drcp_##mode(double x) { return __nvvm_rcp_##ptx##_d(x); }                            \
    WL_DEVICE double __dsqrt_##mode(double x) { return __nvvm_sqrt_##ptx##_d(x); }                          \
    WL_DEVICE double __fma_##mode(double x, double y, double z) { return __nvvm_fma_##ptx##_d(x, y, z); }
WL_EACH_ROUNDING(WL_ROUNDED)

// For no float does the double result lie near enough to a tie for the second rounding to matter.
WL_DEVICE float __frsqrt_rn(float x) { return (float)__drcp_rn(__dsqrt_rn(x)); }

// Two floats at once.
#define WL_PAIRED __wl_declared("sm_100+ & cuda12.8+") WL_DEVICE
#define WL_PAIR(v) "l"(__builtin_bit_cast(unsigned long long, v))
#define WL_PAIRED_BODY(instruction, operands, ...)                                               \
    {                                                                                            \
        unsigned long long r;                                                                    \
        if (__wl_option("ftz")) asm(instruction ".ftz.f32x2 " operands : "=l"(r) : __VA_ARGS__); \
        else asm(instruction ".f32x2 " operands : "=l"(r) : __VA_ARGS__);                        \
        return __builtin_bit_cast(float2, r);                                                    \
    }

#define WL_ROUNDED_PAIRS(mode, ptx, ptx_integer)                           \
    WL_PAIRED float2 __fadd2_##mode(float2 x, float2 y)                    \
        WL_PAIRED_BODY("add." #ptx, "%0, %1, %2;", WL_PAIR(x), WL_PAIR(y)) \
    WL_PAIRED float2 __fmul2_##mode(float2 x, float2 y)                    \
        WL_PAIRED_BODY("mul." #ptx, "%0, %1, %2;", WL_PAIR(x), WL_PAIR(y)) \
    WL_PAIRED float2 __ffma2_##mode(float2 x, float2 y, float2 z)          \
        WL_PAIRED_BODY("fma." #ptx, "%0, %1, %2, %3;", WL_PAIR(x), WL_PAIR(y), WL_PAIR(z))
WL_EACH_ROUNDING(WL_ROUNDED_PAIRS)
