// The math functions that are exact or a single instruction: roots, fma, signs, extremes, rounding
// to an integer and classification.
#pragma once
#include <__wl/promotion.h>
#include <implicit/conversions.h>

#define WL_MATH_1(name)                                                      \
    WL_HOST_DEVICE float name##f(float x) { return __builtin_##name##f(x); } \
    WL_HOST_DEVICE float name(float x) { return __builtin_##name##f(x); }    \
    WL_HOST_DEVICE double name(double x) { return __builtin_##name(x); }     \
    WL_PROMOTE_1(double, name)
WL_MATH_1(sqrt)
WL_MATH_1(fabs)
WL_MATH_1(floor)
WL_MATH_1(ceil)
WL_MATH_1(trunc)
WL_MATH_1(rint)
WL_MATH_1(nearbyint)
WL_MATH_1(round)

#define WL_MATH_2(name)                                                                  \
    WL_HOST_DEVICE float name##f(float x, float y) { return __builtin_##name##f(x, y); } \
    WL_HOST_DEVICE float name(float x, float y) { return __builtin_##name##f(x, y); }    \
    WL_HOST_DEVICE double name(double x, double y) { return __builtin_##name(x, y); }    \
    WL_PROMOTE_2(double, name)
WL_MATH_2(fmin)
WL_MATH_2(fmax)
WL_MATH_2(copysign)

WL_HOST_DEVICE float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
WL_HOST_DEVICE float fma(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
WL_HOST_DEVICE double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }
WL_PROMOTE_3(double, fma)

WL_HOST_DEVICE float fdimf(float x, float y) { return x <= y ? 0.0f : x - y; }
WL_HOST_DEVICE float fdim(float x, float y) { return fdimf(x, y); }
WL_HOST_DEVICE double fdim(double x, double y) { return x <= y ? 0.0 : x - y; }
WL_PROMOTE_2(double, fdim)

// Not being standard C++, rsqrt has no overload for integers.
WL_HOST_DEVICE float rsqrtf(float x) {
    if (__wl_target("amd")) return 1.0f / sqrtf(x);
    else return WL_F32(rsqrt_approx, x);
}
WL_HOST_DEVICE float rsqrt(float x) { return rsqrtf(x); }
WL_HOST_DEVICE double rsqrt(double x) {
    if (__wl_target("amd")) return 1.0 / sqrt(x);
    else return __nvvm_rsqrt_approx_d(x);
}

WL_HOST_DEVICE float abs(float x) { return __builtin_fabsf(x); }
WL_HOST_DEVICE double abs(double x) { return __builtin_fabs(x); }

#define WL_FLOAT_EXTREME(name)                                                         \
    WL_HOST_DEVICE float name(float x, float y) { return __builtin_f##name##f(x, y); } \
    WL_HOST_DEVICE double name(double x, double y) { return __builtin_f##name(x, y); } \
    WL_HOST_DEVICE double name(float x, double y) { return __builtin_f##name(x, y); }  \
    WL_HOST_DEVICE double name(double x, float y) { return __builtin_f##name(x, y); }
WL_FLOAT_EXTREME(min)
WL_FLOAT_EXTREME(max)

// A cast would leave NaN and values beyond the integer's range undefined; the GPU defines them.
#define WL_TO_WHOLE_FROM(name, T, From, rounding, converted) \
    WL_HOST_DEVICE T name(From x) {                          \
        if (__wl_target("amd")) return (T)rounding(x);       \
        else return converted;                               \
    }
#define WL_TO_WHOLE(name, T, rounding, mode, operand)                        \
    WL_TO_WHOLE_FROM(name, T, float, rounding, __float2ll_##mode(operand))   \
    WL_TO_WHOLE_FROM(name, T, double, rounding, __double2ll_##mode(operand)) \
    WL_HOST_DEVICE T name##f(float x) { return name(x); }                    \
    WL_PROMOTE_1(T, name)
WL_TO_WHOLE(lrint, long, rint, rn, x)
WL_TO_WHOLE(llrint, long long, rint, rn, x)
WL_TO_WHOLE(lround, long, round, rz, round(x))
WL_TO_WHOLE(llround, long long, round, rz, round(x))

// `c_name` is the C library's name for the same test.
#define WL_CLASSIFY(name, c_name)                                      \
    WL_HOST_DEVICE bool name(float x) { return __builtin_##name(x); }  \
    WL_HOST_DEVICE bool name(double x) { return __builtin_##name(x); } \
    WL_PROMOTE_1(bool, name)                                           \
    WL_HOST_DEVICE int c_name##f(float x) { return name(x); }          \
    WL_HOST_DEVICE int c_name(double x) { return name(x); }
WL_CLASSIFY(isnan, __isnan)
WL_CLASSIFY(isinf, __isinf)
WL_CLASSIFY(isfinite, __finite)
WL_CLASSIFY(signbit, __signbit)

// C lets the tag choose the NaN's payload. Here it is ignored.
WL_HOST_DEVICE float nanf(const char *tag) { return __builtin_nanf(""); }
WL_HOST_DEVICE double nan(const char *tag) { return __builtin_nan(""); }
