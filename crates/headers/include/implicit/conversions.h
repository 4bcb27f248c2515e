// The halves of a double, and conversions with a chosen rounding mode.
#pragma once
#include <implicit/exact_conversions.h>

WL_DEVICE int __double2hiint(double x) { return __nvvm_d2i_hi(x); }
WL_DEVICE int __double2loint(double x) { return __nvvm_d2i_lo(x); }
WL_DEVICE double __hiloint2double(int high, int low) { return __nvvm_lohi_i2d(low, high); }

// `name` is the integer type in CUDA's function names, `code` in the builtins'.
#define WL_INTEGER_CONVERSIONS(mode, ptx, T, name, code)                                           \
    WL_DEVICE T __float2##name##_##mode(float x) {                                                 \
        return __wl_option("ftz") ? __nvvm_f2##code##_##ptx##_ftz(x) : __nvvm_f2##code##_##ptx(x); \
    }                                                                                              \
    WL_DEVICE T __double2##name##_##mode(double x) { return __nvvm_d2##code##_##ptx(x); }          \
    WL_DEVICE float __##name##2float_##mode(T x) { return __nvvm_##code##2f_##ptx(x); }

#define WL_CONVERSIONS(mode, ptx, ptx_integer)                                                   \
    WL_INTEGER_CONVERSIONS(mode, ptx, int, int, i)                                               \
    WL_INTEGER_CONVERSIONS(mode, ptx, unsigned int, uint, ui)                                    \
    WL_INTEGER_CONVERSIONS(mode, ptx, long long, ll, ll)                                         \
    WL_INTEGER_CONVERSIONS(mode, ptx, unsigned long long, ull, ull)                              \
    WL_DEVICE double __ll2double_##mode(long long x) { return __nvvm_ll2d_##ptx(x); }            \
    WL_DEVICE double __ull2double_##mode(unsigned long long x) { return __nvvm_ull2d_##ptx(x); } \
    WL_DEVICE float __double2float_##mode(double x) {                                            \
        return __wl_option("ftz") ? __nvvm_d2f_##ptx##_ftz(x) : __nvvm_d2f_##ptx(x);             \
    }
WL_EACH_ROUNDING(WL_CONVERSIONS)
