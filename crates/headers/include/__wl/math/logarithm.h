// Logarithms, the inverse hyperbolic functions and pow. All take x = 2^n (1 + f) with a small f.
#pragma once
#include <__wl/math/exponential.h>

namespace __wl {
namespace math {

template <class T> WL_DEVICE Split<T> split_around_one(T x) { return split(x, Constant<T>::root_two * (T)0.5); }

// u = 2f / (2 + f), so that 1 + f = (2 + u) / (2 - u), whose logarithm has a short odd series.
template <class T> WL_DEVICE Pair<T> log_ratio(T f) {
    T inverse = reciprocal(2 + f), u = product(f + f, inverse);
    return {u, inverse * mad(-u, f, 2 * (f - u))};
}

// log(1 + f), as a leading term and the rest.
WL_DEVICE Pair<float> log_near_one(float f) { return {f, f * f * log_tail(f)}; }
WL_DEVICE Pair<double> log_near_one(double f) {
    Pair<double> u = log_ratio(f);
    double square = u.high * u.high;
    return {u.high, mad(u.high * square, log_ratio_tail(square), u.low)};
}

// The logarithm of x if x is not positive and finite, or else `ordinary`.
template <class T> WL_DEVICE T with_log_limits(T x, T ordinary) {
    T limit = x == 0 ? -infinity<T>() : x < 0 ? not_a_number<T>() : x;
    return x > 0 && x < infinity<T>() ? ordinary : limit;
}

template <class T> WL_DEVICE T join_log(int exponent, Pair<T> near_one) {
    T n = (T)exponent;
    return mad(n, Constant<T>::ln2, near_one.high + mad(n, Constant<T>::ln2_low, near_one.low));
}

template <class T> WL_DEVICE T log(T x) {
    Split<T> s = split_around_one(x);
    return with_log_limits(x, join_log(s.exponent, log_near_one(s.significand - 1)));
}

template <class T> WL_DEVICE T log2(T x) {
    Split<T> s = split_around_one(x);
    Pair<T> l = log_near_one(s.significand - 1);
    T rest = mad(l.high, Constant<T>::log2_e_low, l.low * Constant<T>::log2_e);
    return with_log_limits(x, (T)s.exponent + mad(l.high, Constant<T>::log2_e, rest));
}

template <class T> WL_DEVICE T log10(T x) {
    Split<T> s = split_around_one(x);
    Pair<T> l = log_near_one(s.significand - 1);
    T n = (T)s.exponent, rest = mad(l.high, Constant<T>::log10_e_low, l.low * Constant<T>::log10_e);
    rest = mad(l.high, Constant<T>::log10_e, mad(n, Constant<T>::log10_2_low, rest));
    return with_log_limits(x, mad(n, Constant<T>::log10_2, rest));
}

// log(1 + x) + doublings log 2
template <class T> WL_DEVICE T log1p_doubled(T x, int doublings) {
    T sum = 1 + x, lost = (x - (sum - 1)) * rough_reciprocal(sum);
    Split<T> s = split_around_one(sum);
    Pair<T> l = log_near_one(s.exponent == 0 ? x : s.significand - 1);
    l.low = s.exponent == 0 ? l.low : l.low + lost;
    return with_log_limits(sum, join_log(s.exponent + doublings, l));
}

template <class T> WL_DEVICE T log1p(T x) {
    T y = log1p_doubled(x, 0);
    return magnitude(x) < 1 / (4 * Format<T>::integral) ? x : y;
}

// For a huge argument, asinh and acosh are log 2a.
template <class T> WL_DEVICE T asinh(T x) {
    T a = magnitude(x), beyond_one = mad(a, quotient(a, 1 + root(mad(a, a, (T)1))), a);
    bool huge = a > Format<T>::integral;
    T y = log1p_doubled(huge ? a : beyond_one, huge);
    return a < 1 / Format<T>::integral ? x : with_sign(y, x);
}

template <class T> WL_DEVICE T acosh(T x) {
    T t = x - 1, beyond_one = t + root(mad(t, t, t + t));
    bool huge = x > Format<T>::integral;
    return log1p_doubled(huge ? t : t < 0 ? not_a_number<T>() : beyond_one, huge);
}

template <class T> WL_DEVICE T atanh(T x) {
    T a = magnitude(x), beyond_one = mad(a + a, quotient(a, 1 - a), a + a);
    return with_sign((T)0.5 * log1p(a < 1 ? beyond_one : a == 1 ? infinity<T>() : not_a_number<T>()), x);
}

// log x for positive finite x, with about 12 more bits than the format has.
template <class T> WL_DEVICE Pair<T> fine_log(T x) {
    Split<T> s = split_around_one(x);
    Pair<T> u = log_ratio(s.significand - 1), square = exact_product(u.high, u.high);
    Pair<T> cube = times_pair(u.high, square.high, square.low);
    Pair<T> third = times_pair(cube.high, Constant<T>::twelfth, Constant<T>::twelfth_low);
    // The series has the slope 1 / (1 - u^2 / 4), which is what the low part of u counts for.
    T slope = mad(mad(square.high, (T)0.0625, (T)0.25), square.high, (T)1);
    T rest = mad(cube.low, Constant<T>::twelfth, mad(u.low, slope, third.low));
    rest = mad(cube.high * square.high, log_ratio_fine_tail(square.high), rest);
    Pair<T> near_one = exact_sum(u.high, third.high);
    Pair<T> whole = times_pair((T)s.exponent, Constant<T>::ln2, Constant<T>::ln2_low);
    Pair<T> sum = exact_sum(whole.high, near_one.high);
    return exact_sum(sum.high, sum.low + (whole.low + (near_one.low + rest)));
}

template <class T> __device__ inline T pow_of_magnitude(T a, T y) {
    Pair<T> l = fine_log(a);
    return exp_of_pair(times_pair(y, with_log_limits(a, l.high), l.low));
}

template <class T> WL_DEVICE T pow(T x, T y) {
    T a = magnitude(x), result = pow_of_magnitude(a, y);
    if (y == 0 || a == 1) result = 1;
    if (top(x) >= 0) return result;
    // This is 1 for an odd integer and 0 for an even one; infinity counts as even.
    T parity = magnitude(y) == infinity<T>() ? (T)0 : magnitude(mad(nearest(y * (T)0.5), (T)-2, y));
    if (parity == 1) return -result;
    return parity != 0 && is_regular(x) ? not_a_number<T>() : result;
}

}  // namespace math
}  // namespace __wl
