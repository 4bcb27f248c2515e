// The fast, approximate single-precision intrinsics.
#pragma once
#include <__wl/api.h>

WL_DEVICE float __saturatef(float x) { return WL_F32(saturate, x); }

WL_DEVICE float __fdividef(float x, float y) { return WL_F32(div_approx, x, y); }
WL_DEVICE float fdividef(float x, float y) { return __wl_option("fast_math") ? __fdividef(x, y) : x / y; }
WL_DEVICE double fdivide(double x, double y) { return x / y; }

WL_DEVICE float __sinf(float x) { return WL_F32(sin_approx, x); }
WL_DEVICE float __cosf(float x) { return WL_F32(cos_approx, x); }
WL_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
WL_DEVICE void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

// The argument counts whole turns.
#define WL_OF_TURNS(name)                                                \
    __wl_declared("cuda13.5+") WL_DEVICE float __##name##2pif(float x) { \
        float r;                                                         \
        asm(#name ".approx.2pi.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));     \
        return r;                                                        \
    }
WL_OF_TURNS(sin)
WL_OF_TURNS(cos)
__wl_declared("cuda13.5+") WL_DEVICE void __sincos2pif(float x, float *sine, float *cosine) {
    *sine = __sin2pif(x);
    *cosine = __cos2pif(x);
}

// The hardware has base 2 only. The factors are log2(e), log2(10), ln(2) and log10(2).
WL_DEVICE float __expf(float x) { return WL_F32(ex2_approx, x * 1.44269504f); }
WL_DEVICE float __exp10f(float x) { return WL_F32(ex2_approx, x * 3.32192809f); }
WL_DEVICE float __log2f(float x) { return WL_F32(lg2_approx, x); }
WL_DEVICE float __logf(float x) { return __log2f(x) * 0.693147181f; }
WL_DEVICE float __log10f(float x) { return __log2f(x) * 0.301029996f; }
WL_DEVICE float __powf(float x, float y) { return WL_F32(ex2_approx, __log2f(x) * y); }

__wl_declared("cuda12.8+") WL_DEVICE float __tanhf(float x) {
    if (__wl_target("sm_75+")) {
        float r;
        asm("tanh.approx.f32 %0, %1;" : "=f"(r) : "f"(x));
        return r;
    } else {
        // 1 - 2 / (e^2x + 1) cancels near zero, where the start of the series is enough.
        float size = __builtin_fabsf(x);
        float far = 1.0f - __fdividef(2.0f, __expf(2.0f * __builtin_fminf(size, 20.0f)) + 1.0f);
        return size >= 0.0625f ? __builtin_copysignf(far, x) : x * (1.0f - x * x * (1.0f / 3.0f));
    }
}
