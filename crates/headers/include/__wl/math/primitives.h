// What the math library is built from: the two formats' bits, the hardware's approximations, and
// arithmetic that keeps its rounding error.
#pragma once
#include <__wl/api.h>

namespace __wl {
namespace math {

// The "top" of a number is the 32 bits that hold its sign and exponent.
template <class T> struct Format;
template <> struct Format<float> {
    typedef int Bits;
    static constexpr int precision = 24, top_fraction = 23, bias = 127;
    static constexpr float least_normal = 0x1p-126f;
    // From here on every number is an integer.
    static constexpr float integral = 0x1p23f;
};
template <> struct Format<double> {
    typedef long long Bits;
    static constexpr int precision = 53, top_fraction = 20, bias = 1023;
    static constexpr double least_normal = 0x1p-1022;
    static constexpr double integral = 0x1p52;
};

WL_DEVICE int top(float x) { return __builtin_bit_cast(int, x); }
WL_DEVICE int top(double x) { return (int)(__builtin_bit_cast(long long, x) >> 32); }
WL_DEVICE int bottom(float x) { return __builtin_bit_cast(int, x); }
WL_DEVICE int bottom(double x) { return (int)__builtin_bit_cast(long long, x); }
WL_DEVICE float with_top(float x, int bits) { return __builtin_bit_cast(float, bits); }
WL_DEVICE double with_top(double x, int bits) {
    unsigned long long both = (unsigned long long)(unsigned)bits << 32 | (unsigned)bottom(x);
    return __builtin_bit_cast(double, both);
}

// `product` is never fused with a later addition, so its rounding error can be recovered.
#define WL_MATH_BASICS(T, f, letter)                                                 \
    WL_DEVICE T mad(T a, T b, T c) { return __builtin_fma##f(a, b, c); }             \
    WL_DEVICE T magnitude(T x) { return __builtin_fabs##f(x); }                      \
    WL_DEVICE T with_sign(T x, T sign) { return __builtin_copysign##f(x, sign); }    \
    WL_DEVICE T nearest(T x) { return __builtin_rint##f(x); }                        \
    WL_DEVICE T larger(T a, T b) { return __builtin_fmax##f(a, b); }                 \
    WL_DEVICE T product(T a, T b) {                                                  \
        if (__wl_target("amd")) return __builtin_fma##f(a, b, -(T)0);                \
        else return __nvvm_mul_rn_##letter(a, b);                                    \
    }
WL_MATH_BASICS(float, f, f)
WL_MATH_BASICS(double, , d)

WL_DEVICE int at_most(int n, int limit) { return __builtin_elementwise_min(n, limit); }
WL_DEVICE int at_least(int n, int limit) { return __builtin_elementwise_max(n, limit); }

// The hardware's estimates. They flush subnormal numbers, and give doubles about 20 bits.
WL_DEVICE float rough_reciprocal(float x) {
    if (__wl_target("amd")) return __builtin_amdgcn_rcpf(x);
    else return __nvvm_rcp_approx_ftz_f(x);
}
WL_DEVICE double rough_reciprocal(double x) {
    if (__wl_target("amd")) return __builtin_amdgcn_rcp(x);
    else return __nvvm_rcp_approx_ftz_d(x);
}
WL_DEVICE float rough_exp2(float x) {
    if (__wl_target("amd")) return __builtin_amdgcn_exp2f(x);
    else return __nvvm_ex2_approx_ftz_f(x);
}
WL_DEVICE float rough_log2(float x) {
    if (__wl_target("amd")) return __builtin_amdgcn_logf(x);
    else return __nvvm_lg2_approx_ftz_f(x);
}

// 1 / x and 1 / sqrt(x) to about one unit in the last place, where operand and result are normal.
WL_DEVICE float reciprocal(float x) { return rough_reciprocal(x); }
WL_DEVICE double reciprocal(double x) {
    double y = rough_reciprocal(x), error = mad(-x, y, 1.0);
    return mad(mad(error, error, error), y, y);
}
WL_DEVICE float reciprocal_root(float x) {
    if (__wl_target("amd")) return __builtin_amdgcn_rsqf(x);
    else return __nvvm_rsqrt_approx_ftz_f(x);
}
WL_DEVICE double reciprocal_root(double x) {
    double y;
    if (__wl_target("amd")) y = __builtin_amdgcn_rsq(x);
    else asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
    double error = mad(-x * y, y, 1.0);
    return mad(mad(error, 0.375, 0.5), error * y, y);
}

template <class T> WL_DEVICE T infinity() { return (T)__builtin_inff(); }
template <class T> WL_DEVICE T not_a_number() { return (T)__builtin_nanf(""); }
// Neither zero, nor infinite, nor NaN.
template <class T> WL_DEVICE bool is_regular(T x) { return x != 0 && magnitude(x) < infinity<T>(); }
// Under --ftz, arithmetic flushes by itself. This is for a value that is only passed on, or made from bits.
template <class T> WL_DEVICE T flushed(T x) {
    bool flushes = __is_same(T, float) && __wl_option("ftz");
    return flushes && (top(x) & 0x7f800000) == 0 ? with_top(x, top(x) & 0x80000000) : x;
}
// Unlike fmin, this lets NaN through.
template <class T> WL_DEVICE T capped(T x, T limit) { return x > limit ? limit : x; }

// Division and square root without the long paths that IEEE 754 needs for extreme operands.
template <class T> WL_DEVICE T quotient(T a, T b) {
    T inverse = reciprocal(b), q = a * inverse;
    return mad(mad(-q, b, a), inverse, q);
}
template <class T> WL_DEVICE T root(T x) {
    T inverse = reciprocal_root(x + Format<T>::least_normal), y = x * inverse;
    return mad(mad(-y, y, x), inverse * (T)0.5, y);
}

// 2^n for a normal result.
template <class T> WL_DEVICE T power_of_two(int n) {
    return with_top((T)0, (int)((unsigned)(n + Format<T>::bias) << Format<T>::top_fraction));
}
// x 2^n for twice that range of n. If x is near 1, this rounds once.
template <class T> WL_DEVICE T scaled(T x, int n) {
    return x * power_of_two<T>(n >> 1) * power_of_two<T>(n - (n >> 1));
}

// An integer, in both kinds of register.
template <class T> struct Integer { T value; int bits; };
// The integer nearest to a small product. Adding a large constant rounds faster than a conversion.
template <class T> WL_DEVICE Integer<T> nearest_product(T a, T b) {
    T shifted = mad(a, b, Format<T>::integral * (T)1.5);
    return {shifted - Format<T>::integral * (T)1.5, bottom(shifted) - bottom(Format<T>::integral * (T)1.5)};
}

// significand * 2^exponent
template <class T> struct Split { T significand; int exponent; };
// Splits a positive finite number so that the significand lies in about [from, 2 from).
template <class T> WL_DEVICE Split<T> split(T x, T from) {
    bool tiny = x < Format<T>::least_normal;
    x = tiny ? x * Format<T>::integral : x;
    unsigned excess = ((unsigned)top(x) - top(from)) & ~0u << Format<T>::top_fraction;
    int exponent = (int)excess >> Format<T>::top_fraction;
    return {with_top(x, (int)(top(x) - excess)), tiny ? exponent - (Format<T>::precision - 1) : exponent};
}

// high + low, where low is much the smaller.
template <class T> struct Pair { T high, low; };
template <class T> WL_DEVICE Pair<T> exact_product(T a, T b) {
    T high = product(a, b);
    return {high, mad(a, b, -high)};
}
// x (high + low)
template <class T> WL_DEVICE Pair<T> times_pair(T x, T high, T low) {
    Pair<T> p = exact_product(x, high);
    return {p.high, mad(x, low, p.low)};
}
// Exact if `big` is zero, or if its exponent is no less than that of `small`.
template <class T> WL_DEVICE Pair<T> exact_sum(T big, T small) {
    T high = big + small;
    return {high, (big - high) + small};
}

}  // namespace math
}  // namespace __wl
