// Exponentials and hyperbolic functions. All take x = n log 2 + r with a small r.
#pragma once
#include <__wl/math/constants.h>
#include <__wl/math/polynomials.h>

namespace __wl {
namespace math {

// x = n log 2 + high + low, where `high` is exact.
template <class T> struct Reduced { int n; T high, low; };

template <class T> WL_DEVICE Reduced<T> reduce_by_ln2(T high, T low) {
    Integer<T> n = nearest_product(high, Constant<T>::log2_e);
    return {n.bits, mad(n.value, -Constant<T>::ln2, high), mad(n.value, -Constant<T>::ln2_low, low)};
}

// e^(high + low) - 1 - high
template <class T> WL_DEVICE T exp_rest(Reduced<T> x) {
    T r = x.high + x.low;
    return mad(r * r, exp_tail(r), x.low);
}

// Far beyond overflow, yet within the range of `scaled`.
template <class T> WL_DEVICE T exp_limit() { return (T)(Format<T>::bias * 4 / 3); }

// factor e^(high + low), for `high` within the limit. Results that the format holds are exact.
template <class T> WL_DEVICE T exp_times(T high, T low, T factor) {
    Reduced<T> x = reduce_by_ln2(high, low);
    Pair<T> lead = exact_sum((T)1, x.high);
    return scaled(factor * (lead.high + (lead.low + exp_rest(x))), x.n);
}

// e^x if x is beyond the limit, or else `ordinary`.
template <class T> WL_DEVICE T with_exp_limits(T x, T ordinary) {
    T beyond = x < 0 ? (T)0 : infinity<T>();
    return magnitude(x) > exp_limit<T>() ? beyond : ordinary;
}

template <class T> WL_DEVICE T exp_of_pair(Pair<T> x) {
    return with_exp_limits(x.high, exp_times(x.high, x.low, (T)1));
}

// 2^(x (high + low)). The hardware's 2^r is good enough, if r is exact. Saturation keeps 2^n
// normal, and leaves it to a large r to overflow or underflow.
WL_DEVICE float exp2_of_product(float x, float high, float low) {
    float place = mad(x, high * (1.0f / 253), 126.0f / 253);
    if (__wl_target("amd")) place = capped(larger(place, 0.0f), 1.0f);
    else place = __nvvm_saturate_f(place);
    float biased = mad(place, 253.0f, 0x1p23f + 1);
    float r = mad(x, low, mad(x, high, (0x1p23f + 127) - biased));
    return rough_exp2(r) * with_top(0.0f, (int)((unsigned)top(biased) << 23));
}

WL_DEVICE float exp(float x) { return exp2_of_product(x, Constant<float>::log2_e, Constant<float>::log2_e_low); }
WL_DEVICE float exp10(float x) { return exp2_of_product(x, Constant<float>::log2_10, Constant<float>::log2_10_low); }
WL_DEVICE float exp2(float x) {
    if (__wl_target("amd")) return exp2_of_product(x, 1.0f, Format<float>::least_normal);
    else return WL_F32(ex2_approx, x);
}
// Only e^0 has to come out exact, so this does without the care of `exp_times`, and its registers.
WL_DEVICE double exp(double x) {
    Reduced<double> reduced = reduce_by_ln2(x, 0.0);
    double r = reduced.high + reduced.low;
    return with_exp_limits(x, scaled(mad(mad(exp_tail(r), r, 1.0), r, 1.0), reduced.n));
}
WL_DEVICE double exp2(double x) { return exp_of_pair(times_pair(x, Constant<double>::ln2, Constant<double>::ln2_low)); }
WL_DEVICE double exp10(double x) { return exp_of_pair(times_pair(x, Constant<double>::ln10, Constant<double>::ln10_low)); }

// 2^n ((1 - 2^-n) + r + rest)
template <class T> WL_DEVICE T expm1(T x) {
    Reduced<T> r = reduce_by_ln2(capped(x < -40 ? (T)-40 : x, exp_limit<T>()), (T)0);
    Pair<T> one = exact_sum((T)1, -power_of_two<T>(-at_most(r.n, 100)));
    return with_sign(scaled((one.high + r.high) + (one.low + exp_rest(r)), r.n), x);
}

// (e^a + sign e^-a) / 2 = 2^(n-1) ((1 + t) cosh r + (1 - t) sinh r), with t = sign 4^-n.
template <class T> WL_DEVICE T hyperbolic(T x, T sign) {
    Reduced<T> a = reduce_by_ln2(capped(magnitude(x), exp_limit<T>()), (T)0);
    T r = a.high + a.low, square = r * r, t = sign * power_of_two<T>(-2 * at_most(a.n, 50));
    Pair<T> even = exact_sum((T)1, t);
    T odd = 1 - t, odd_rest = mad(r * square, sinh_tail(square), a.low);
    T rest = mad(even.high * square, cosh_tail(square), mad(odd, odd_rest, even.low));
    return scaled(even.high + mad(odd, a.high, rest), a.n - 1);
}
template <class T> WL_DEVICE T sinh(T x) { return with_sign(hyperbolic(x, (T)-1), x); }
template <class T> WL_DEVICE T cosh(T x) { return hyperbolic(x, (T)1); }

// 1 / (e^2a + 1)
WL_DEVICE float logistic_of_twice(float a) { return rough_reciprocal(rough_exp2(a * 2.88539008f) + 1.0f); }
WL_DEVICE double logistic_of_twice(double a) {
    Reduced<double> r = reduce_by_ln2(2 * capped(a, 20.0), 0.0);
    double scale = power_of_two<double>(r.n);
    return reciprocal(mad(scale, r.high + exp_rest(r), scale + 1));
}

template <class T> WL_DEVICE T tanh(T x) {
    T a = magnitude(x), square = a * a;
    if (a >= (T)0.625) a = mad(logistic_of_twice(a), (T)-2, (T)1);
    else a = mad(a * square, tanh_tail(square), a);
    return with_sign(a, x);
}

}  // namespace math
}  // namespace __wl
