// Names from CUDA's first releases. Some went away with CUDA 12, the rest are still declared.
#pragma once
#include <implicit/conversions.h>
#include <implicit/fast_math.h>
#include <implicit/integer.h>
#include <implicit/rounded_arithmetic.h>
#include <implicit/runtime.h>

#define WL_IN_MODE(name, ...)                           \
    (mode == cudaRoundZero     ? name##_rz(__VA_ARGS__) \
     : mode == cudaRoundPosInf ? name##_ru(__VA_ARGS__) \
     : mode == cudaRoundMinInf ? name##_rd(__VA_ARGS__) \
                               : name##_rn(__VA_ARGS__))

#define WL_CONVERT_IN_MODE(name, To, From, default_mode, where) \
    where WL_DEVICE To name(From x, cudaRoundMode mode = default_mode) { return WL_IN_MODE(__##name, x); }
#define WL_COMBINE_IN_MODE(name)                                                       \
    WL_DEVICE double name(double x, double y, cudaRoundMode mode = cudaRoundNearest) { \
        return WL_IN_MODE(__##name, x, y);                                             \
    }

WL_COMBINE_IN_MODE(dadd)
WL_COMBINE_IN_MODE(dsub)
WL_COMBINE_IN_MODE(dmul)
WL_DEVICE double fma(double x, double y, double z, cudaRoundMode mode) { return WL_IN_MODE(__fma, x, y, z); }

WL_CONVERT_IN_MODE(double2int, int, double, cudaRoundZero, )
WL_CONVERT_IN_MODE(double2uint, unsigned int, double, cudaRoundZero, )
WL_CONVERT_IN_MODE(double2ll, long long, double, cudaRoundZero, )
WL_CONVERT_IN_MODE(double2ull, unsigned long long, double, cudaRoundZero, )
WL_CONVERT_IN_MODE(ll2double, double, long long, cudaRoundNearest, )
WL_CONVERT_IN_MODE(ull2double, double, unsigned long long, cudaRoundNearest, )
WL_DEVICE double int2double(int x, cudaRoundMode mode = cudaRoundNearest) { return x; }
WL_DEVICE double uint2double(unsigned int x, cudaRoundMode mode = cudaRoundNearest) { return x; }
WL_DEVICE double float2double(float x, cudaRoundMode mode = cudaRoundNearest) { return x; }

#define WL_BEFORE_12 __wl_declared("!cuda12.0+")

WL_CONVERT_IN_MODE(float2int, int, float, cudaRoundZero, WL_BEFORE_12)
WL_CONVERT_IN_MODE(float2uint, unsigned int, float, cudaRoundZero, WL_BEFORE_12)
WL_CONVERT_IN_MODE(int2float, float, int, cudaRoundNearest, WL_BEFORE_12)
WL_CONVERT_IN_MODE(uint2float, float, unsigned int, cudaRoundNearest, WL_BEFORE_12)

WL_BEFORE_12 WL_DEVICE int float_as_int(float x) { return __float_as_int(x); }
WL_BEFORE_12 WL_DEVICE unsigned int float_as_uint(float x) { return __float_as_uint(x); }
WL_BEFORE_12 WL_DEVICE float int_as_float(int x) { return __int_as_float(x); }
WL_BEFORE_12 WL_DEVICE float uint_as_float(unsigned int x) { return __uint_as_float(x); }
WL_BEFORE_12 WL_DEVICE float saturate(float x) { return __saturatef(x); }
WL_BEFORE_12 WL_DEVICE int mul24(int a, int b) { return __mul24(a, b); }
WL_BEFORE_12 WL_DEVICE unsigned int umul24(unsigned int a, unsigned int b) { return __umul24(a, b); }

#define WL_HIGH_PRODUCT(name, T)                                                                   \
    WL_BEFORE_12 WL_DEVICE T name(T a, T b) { return __##name(a, b); }                             \
    WL_BEFORE_12 WL_DEVICE unsigned T name(unsigned T a, unsigned T b) { return __u##name(a, b); } \
    WL_BEFORE_12 WL_DEVICE unsigned T name(T a, unsigned T b) { return __u##name(a, b); }          \
    WL_BEFORE_12 WL_DEVICE unsigned T name(unsigned T a, T b) { return __u##name(a, b); }
WL_HIGH_PRODUCT(mulhi, int)
WL_HIGH_PRODUCT(mul64hi, long long)
