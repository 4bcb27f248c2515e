// bfloat16, the upper half of a float, on bit patterns. sm_80 brought fma, signs, extremes and
// rounding from float, and sm_90 the rest.
#pragma once
#include <__wl/float16_format.h>

namespace __wl {
namespace bf16 {
constexpr one unit = 0x3f80;
constexpr one infinity = 0x7f80;
constexpr one not_a_number = 0x7fff;

WL_HOST_DEVICE float to_float(one a) { return __builtin_bit_cast(float, (unsigned int)a << 16); }

// Keeps the upper half of x's bits after adding `increment`, an expression of `bits`.
#define WL_ROUND_BITS(increment)                                                             \
    {                                                                                        \
        unsigned int bits = __builtin_bit_cast(unsigned int, x);                             \
        return (bits & 0x7fffffff) > 0x7f800000 ? not_a_number : (bits + (increment)) >> 16; \
    }
#define WL_FROM_FLOAT(mode, ptx, native, increment)                                  \
    WL_HOST_DEVICE one from_float_##mode(float x) {                                  \
        if (__wl_target(native)) WL_PTX_1(one, "h", "cvt." #ptx ".bf16.f32", "f", x) \
        else WL_ROUND_BITS(increment)                                                \
    }
WL_FROM_FLOAT(rn, rn, "sm_80+", 0x7fff + (bits >> 16 & 1))
WL_FROM_FLOAT(rz, rz, "sm_80+", 0)
WL_FROM_FLOAT(rd, rm, "sm_90+", bits >> 31 ? 0xffff : 0)
WL_FROM_FLOAT(ru, rp, "sm_90+", bits >> 31 ? 0 : 0xffff)

WL_HOST_DEVICE two from_floats(float first, float second) {
    if (__wl_target("sm_80+")) {
        two r;
        asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(second), "f"(first));
        return r;
    } else {
        return pack(from_float_rn(first), from_float_rn(second));
    }
}

WL_HOST_DEVICE one from_double(double x) {
    if (__wl_target("sm_90+")) WL_PTX_1(one, "h", "cvt.rn.bf16.f64", "d", x)
    else return from_float_rn(odd_float(x));
}
WL_HOST_DEVICE short to_char(one a) WL_PTX_1(short, "h", "cvt.rzi.s8.f32", "f", to_float(a))
WL_HOST_DEVICE short to_uchar(one a) WL_PTX_1(short, "h", "cvt.rzi.u8.f32", "f", to_float(a))

#define WL_BFLOAT_INTEGER(T, name, type, c, mode, ptx, ptx_integer)                     \
    WL_HOST_DEVICE T to_##name##_##mode(one a)                                          \
        WL_PTX_1(T, c, "cvt." #ptx_integer "." #type ".f32", "f", to_float(a))          \
    WL_HOST_DEVICE one from_##name##_##mode(T x) {                                      \
        if (__wl_target("sm_90+")) WL_PTX_1(one, "h", "cvt." #ptx ".bf16." #type, c, x) \
        else return from_float_##mode(odd_float(x));                                    \
    }
#define WL_BFLOAT_CONVERSIONS(mode, ptx, ptx_integer)                                 \
    WL_HOST_DEVICE one whole_##mode(one a) {                                          \
        float whole;                                                                  \
        asm("cvt." #ptx_integer ".f32.f32 %0, %1;" : "=f"(whole) : "f"(to_float(a))); \
        return from_float_rz(whole);                                                  \
    }                                                                                 \
    WL_EACH_INTEGER(WL_BFLOAT_INTEGER, mode, ptx, ptx_integer)
WL_EACH_ROUNDING(WL_BFLOAT_CONVERSIONS)

#define WL_BFLOAT_COMPARISON(name) WL_NATIVE_COMPARISON(name, ".bf16", "sm_90+")
WL_EACH_COMPARISON(WL_BFLOAT_COMPARISON)
WL_SIGNS_AND_EXTREMES(".bf16", "sm_80+")

WL_NATIVE_3(fma, "fma.rn", ".bf16")
WL_NATIVE_3(fma_relu, "fma.rn.relu", ".bf16")
WL_HOST_DEVICE one fma_sat(one a, one b, one c) { return saturate(fma(a, b, c)); }
WL_HOST_DEVICE two fma_sat2(two a, two b, two c) { return saturate2(fma2(a, b, c)); }

// sm_80 spells each operation as an fma with a constant: 1, -1, or -0, which keeps a product's sign.
#define WL_BFLOAT_ARITHMETIC(name, as_fma, as_fma2, in_float)                                    \
    WL_HOST_DEVICE one emulated_##name(one a, one b) {                                           \
        if (__wl_target("sm_80+")) return as_fma;                                                \
        else return in_float;                                                                    \
    }                                                                                            \
    WL_HOST_DEVICE two emulated_##name##2(two a, two b) {                                        \
        if (__wl_target("sm_80+")) return as_fma2;                                               \
        else return WL_LANE_BY_LANE(emulated_##name);                                            \
    }                                                                                            \
    WL_NATIVE_2(name, #name, ".bf16", "sm_90+", emulated_##name(a, b), emulated_##name##2(a, b)) \
    WL_NATIVE_2(name##_rn, #name ".rn", ".bf16", "sm_90+", name(a, b), name##2(a, b))            \
    WL_HOST_DEVICE one name##_sat(one a, one b) { return saturate(name(a, b)); }                 \
    WL_HOST_DEVICE two name##_sat2(two a, two b) { return saturate2(name##2(a, b)); }
WL_BFLOAT_ARITHMETIC(add, fma(a, 0x3f80, b), fma2(a, 0x3f803f80, b), WL_IN_FLOAT(add, a, b))
WL_BFLOAT_ARITHMETIC(sub, fma(b, 0xbf80, a), fma2(b, 0xbf80bf80, a), WL_IN_FLOAT(add, a, b ^ 0x8000))
WL_BFLOAT_ARITHMETIC(mul, fma(a, b, 0x8000), fma2(a, b, 0x80008000), WL_IN_FLOAT(mul, a, b))

// div.full is within 2 ulp of a float over the whole range, far closer than a quotient of two
// bfloat16 values comes to a tie.
WL_HOST_DEVICE float quotient(float x, float y) WL_PTX_2(float, "f", "div.full.f32", x, y)
WL_HOST_DEVICE one div(one a, one b) { return from_float_rn(quotient(to_float(a), to_float(b))); }

WL_DEVICE float approximate_sqrt(float x) { return __nvvm_sqrt_approx_f(x); }
WL_DEVICE float approximate_rsqrt(float x) { return __nvvm_rsqrt_approx_f(x); }
WL_DEVICE float approximate_rcp(float x) WL_PTX_1(float, "f", "rcp.approx.f32", "f", x)
WL_DEVICE float approximate_exp2(float x) { return __nvvm_ex2_approx_f(x); }
WL_DEVICE float approximate_log2(float x) { return __nvvm_lg2_approx_f(x); }

WL_DEVICE one tanh(one a) { return from_float_rn(__tanhf(to_float(a))); }
WL_NATIVE_1(tanh_approx, "tanh.approx", ".bf16", "sm_90+", tanh(a))

#define WL_BFLOAT_ATOMIC(name, T, c, type, operation)                                                              \
    WL_DEVICE T name(T *address, T value) {                                                                        \
        if (__wl_target("sm_90+")) {                                                                               \
            T old;                                                                                                 \
            asm volatile("atom.add.noftz" type " %0, [%1], %2;" : "=" c(old) : "l"(address), c(value) : "memory"); \
            return old;                                                                                            \
        } else {                                                                                                   \
            WL_ATOMIC_BY_SWAPPING(T, operation)                                                                    \
        }                                                                                                          \
    }
WL_BFLOAT_ATOMIC(atomic_add, one, "h", ".bf16", add)
WL_BFLOAT_ATOMIC(atomic_add2, two, "r", ".bf16x2", add2)
}  // namespace bf16
}  // namespace __wl
