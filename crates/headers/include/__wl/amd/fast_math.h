// The approximate and the explicitly rounded intrinsics, as Clang declares them for HIP.
#pragma once
#include <__wl/api.h>

WL_DEVICE float __saturatef(float x) { return x < 0 ? 0 : x > 1 ? 1 : x; }
WL_DEVICE float __fdividef(float x, float y) { return x / y; }
WL_DEVICE float fdividef(float x, float y) { return x / y; }

// The hardware counts angles in turns, and has base 2 only.
WL_DEVICE float __sinf(float x) { return __builtin_amdgcn_sinf(x * 0.159154943f); }
WL_DEVICE float __cosf(float x) { return __builtin_amdgcn_cosf(x * 0.159154943f); }
WL_DEVICE float __tanf(float x) { return __sinf(x) * __builtin_amdgcn_rcpf(__cosf(x)); }
WL_DEVICE void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}
WL_DEVICE float __expf(float x) { return __builtin_amdgcn_exp2f(x * 1.44269504f); }
WL_DEVICE float __exp10f(float x) { return __builtin_amdgcn_exp2f(x * 3.32192809f); }
WL_DEVICE float __log2f(float x) { return __builtin_amdgcn_logf(x); }
WL_DEVICE float __logf(float x) { return __log2f(x) * 0.693147181f; }
WL_DEVICE float __log10f(float x) { return __log2f(x) * 0.301029996f; }
WL_DEVICE float __powf(float x, float y) { return powf(x, y); }

// The shared tanh names this for NVIDIA's targets.
__wl_declared("nvidia") __device__ float __tanhf(float x);

// Only rounding to nearest is declared.
#define WL_HIP_ROUNDED(T, letter, f)                                  \
    WL_DEVICE T __##letter##add_rn(T x, T y) { return x + y; }        \
    WL_DEVICE T __##letter##sub_rn(T x, T y) { return x - y; }        \
    WL_DEVICE T __##letter##mul_rn(T x, T y) { return x * y; }        \
    WL_DEVICE T __##letter##div_rn(T x, T y) { return x / y; }        \
    WL_DEVICE T __##letter##rcp_rn(T x) { return 1 / x; }             \
    WL_DEVICE T __##letter##sqrt_rn(T x) { return __builtin_sqrt##f(x); } \
    WL_DEVICE T __fma##f##_rn(T x, T y, T z) { return __builtin_fma##f(x, y, z); }
WL_HIP_ROUNDED(float, f, f)
WL_HIP_ROUNDED(double, d, )
WL_DEVICE float __frsqrt_rn(float x) { return __builtin_amdgcn_rsqf(x); }

WL_DEVICE float powif(float x, int n) { return powf(x, n); }
WL_DEVICE double powi(double x, int n) { return pow(x, (double)n); }
