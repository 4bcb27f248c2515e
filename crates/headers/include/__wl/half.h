// IEEE half precision on bit patterns. Conversions are native everywhere, arithmetic from sm_53.
#pragma once
#include <__wl/float16_format.h>

namespace __wl {
namespace f16 {
constexpr one unit = 0x3c00;
constexpr one infinity = 0x7c00;
constexpr one not_a_number = 0x7fff;

WL_HOST_DEVICE float to_float(one a) WL_PTX_1(float, "f", "cvt.f32.f16", "h", a)
WL_HOST_DEVICE one from_double(double x) WL_PTX_1(one, "h", "cvt.rn.f16.f64", "d", x)
WL_HOST_DEVICE short to_char(one a) WL_PTX_1(short, "h", "cvt.rzi.s8.f16", "h", a)
WL_HOST_DEVICE short to_uchar(one a) WL_PTX_1(short, "h", "cvt.rzi.u8.f16", "h", a)

#define WL_HALF_INTEGER(T, name, type, c, mode, ptx, ptx_integer)                                           \
    WL_HOST_DEVICE T to_##name##_##mode(one a) WL_PTX_1(T, c, "cvt." #ptx_integer "." #type ".f16", "h", a) \
    WL_HOST_DEVICE one from_##name##_##mode(T x) WL_PTX_1(one, "h", "cvt." #ptx ".f16." #type, c, x)
#define WL_HALF_CONVERSIONS(mode, ptx, ptx_integer)                                                   \
    WL_HOST_DEVICE one from_float_##mode(float x) WL_PTX_1(one, "h", "cvt." #ptx ".f16.f32", "f", x)  \
    WL_HOST_DEVICE one whole_##mode(one a) WL_PTX_1(one, "h", "cvt." #ptx_integer ".f16.f16", "h", a) \
    WL_EACH_INTEGER(WL_HALF_INTEGER, mode, ptx, ptx_integer)
WL_EACH_ROUNDING(WL_HALF_CONVERSIONS)

WL_HOST_DEVICE two from_floats(float first, float second) {
    if (__wl_target("sm_80+")) {
        two r;
        asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(second), "f"(first));
        return r;
    } else {
        return pack(from_float_rn(first), from_float_rn(second));
    }
}

#define WL_HALF_COMPARISON(name) WL_NATIVE_COMPARISON(name, ".f16", "sm_53+")
WL_EACH_COMPARISON(WL_HALF_COMPARISON)
WL_SIGNS_AND_EXTREMES(".f16", "sm_53+")

// ptxas may fuse the forms without .rn into an fma.
#define WL_HALF_ARITHMETIC(name, emulation)                                          \
    WL_NATIVE_2(name, #name, ".f16", "sm_53+", emulation, WL_LANE_BY_LANE(name))     \
    WL_NATIVE_2(name##_rn, #name ".rn", ".f16", "sm_53+", name(a, b), name##2(a, b)) \
    WL_NATIVE_2(name##_sat, #name ".sat", ".f16", "sm_53+", saturate(name(a, b)), saturate2(name##2(a, b)))
WL_HALF_ARITHMETIC(add, WL_IN_FLOAT(add, a, b))
WL_HALF_ARITHMETIC(sub, WL_IN_FLOAT(add, a, b ^ 0x8000))
WL_HALF_ARITHMETIC(mul, WL_IN_FLOAT(mul, a, b))

WL_NATIVE_3(fma, "fma.rn", ".f16")
WL_NATIVE_3(fma_sat, "fma.rn.sat", ".f16")
WL_HOST_DEVICE one fma_relu(one a, one b, one c) {
    if (__wl_target("sm_80+")) WL_PTX_3(one, "h", "fma.rn.relu.f16", a, b, c)
    else return max_nan(fma(a, b, c), 0);
}
WL_HOST_DEVICE two fma_relu2(two a, two b, two c) {
    if (__wl_target("sm_80+")) WL_PTX_3(two, "r", "fma.rn.relu.f16x2", a, b, c)
    else return max_nan2(fma2(a, b, c), 0);
}

// An approximate reciprocal is precise enough, except that a subnormal quotient can be an exact
// tie. One correction step recovers those.
WL_HOST_DEVICE one div(one a, one b) {
    float x = to_float(a), y = to_float(b);
    float inverse = __nvvm_rcp_approx_ftz_f(y);
    float quotient = __nvvm_mul_rn_f(x, inverse);
    if (__builtin_fabsf(quotient) < 0x1p-14f && quotient != 0.0f)
        quotient = __builtin_fmaf(__builtin_fmaf(-y, quotient, x), inverse, quotient);
    return from_float_rn(quotient);
}

// Every half is a normal float, so the flushing instructions, which are shorter, lose nothing.
WL_DEVICE float approximate_sqrt(float x) { return __nvvm_sqrt_approx_ftz_f(x); }
WL_DEVICE float approximate_rsqrt(float x) { return __nvvm_rsqrt_approx_ftz_f(x); }
WL_DEVICE float approximate_rcp(float x) { return __nvvm_rcp_approx_ftz_f(x); }
WL_DEVICE float approximate_exp2(float x) { return __nvvm_ex2_approx_ftz_f(x); }
WL_DEVICE float approximate_log2(float x) { return __nvvm_lg2_approx_ftz_f(x); }

WL_NATIVE_1(tanh_approx, "tanh.approx", ".f16", "sm_75+", from_float_rn(tanhf(to_float(a))))
WL_DEVICE one tanh(one a) { return from_float_rn(tanhf(to_float(a))); }

WL_DEVICE one atomic_add(one *address, one value) {
    one old;
    asm volatile("atom.add.noftz.f16 %0, [%1], %2;" : "=h"(old) : "l"(address), "h"(value) : "memory");
    return old;
}
WL_DEVICE two atomic_add2(two *address, two value) {
    if (__wl_target("sm_60+")) {
        two old;
        asm volatile("atom.add.noftz.f16x2 %0, [%1], %2;" : "=r"(old) : "l"(address), "r"(value) : "memory");
        return old;
    } else {
        WL_ATOMIC_BY_SWAPPING(two, add2)
    }
}
}  // namespace f16
}  // namespace __wl
