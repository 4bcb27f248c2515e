// The halves of a double, and conversions that name a rounding mode. `compile` has those that round to nearest or to
// an integer.
#pragma once
#include <implicit/exact_conversions.h>

WL_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
WL_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
WL_DEVICE double __hiloint2double(int high, int low) {
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}

// `family(mode, function that rounds to an integer, ...)`
#define WL_EACH_HIP_ROUNDING(family, ...) \
    family(rn, rint, __VA_ARGS__) family(rz, trunc, __VA_ARGS__) family(rd, floor, __VA_ARGS__) family(ru, ceil, __VA_ARGS__)
#define WL_TO_INTEGER(mode, whole, name, T, From, f) WL_DEVICE T name##_##mode(From x) { return (T)__builtin_##whole##f(x); }
#define WL_TO_FLOAT(name, T, From)                       \
    WL_DEVICE T name##_rn(From x) { return (T)x; }       \
    __device__ T name##_rz(From x);                      \
    __device__ T name##_rd(From x);                      \
    __device__ T name##_ru(From x);
#define WL_HIP_CONVERSIONS(name, T)                                      \
    WL_EACH_HIP_ROUNDING(WL_TO_INTEGER, __float2##name, T, float, f)     \
    WL_EACH_HIP_ROUNDING(WL_TO_INTEGER, __double2##name, T, double, )    \
    WL_TO_FLOAT(__##name##2float, float, T)
WL_HIP_CONVERSIONS(int, int)
WL_HIP_CONVERSIONS(uint, unsigned int)
WL_HIP_CONVERSIONS(ll, long long)
WL_HIP_CONVERSIONS(ull, unsigned long long)
WL_TO_FLOAT(__ll2double, double, long long)
WL_TO_FLOAT(__ull2double, double, unsigned long long)
WL_TO_FLOAT(__double2float, float, double)
