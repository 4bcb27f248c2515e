// The functions whose results are exact: remainders, and those that take a number apart.
#pragma once
#include <__wl/math/primitives.h>

namespace __wl {
namespace math {

// `quotient` holds the low bits only. `short_by` is the divisor less the remainder. `lead` has the sign of the
// remainder less that, even where --ftz flushes both.
template <class T> struct Division { T remainder; unsigned quotient; T short_by, lead; };

// Long division of magnitudes, most of a significand at a time. A digit may be off by one, which
// only leaves a negative remainder, still exact, for the next step.
template <class T> WL_DEVICE Division<T> divide(T a, T b) {
    if (a < b) return {a, 0, b - a, a == b - a ? (T)0 : a > b - a ? (T)1 : (T)-1};
    if (!(a < infinity<T>() && b > 0)) return {not_a_number<T>(), 0};
    Split<T> dividend = split(a, (T)1), divisor = split(b, (T)1);
    T rest = dividend.significand, inverse = reciprocal(divisor.significand);
    typename Format<T>::Bits digits = 0;
    int gap = dividend.exponent - divisor.exponent;
#pragma unroll 1
    do {
        int step = at_most(gap, Format<T>::precision - 4);
        rest *= power_of_two<T>(step);
        T digit = nearest(rest * inverse);
        rest = mad(-digit, divisor.significand, rest);
        digits = ((digits & 7) << step) + (typename Format<T>::Bits)digit;
        gap -= step;
    } while (gap > 0);
    bool over = rest < 0;
    if (over) rest += divisor.significand;
    T short_by = divisor.significand - rest;
    return {scaled(rest, divisor.exponent), (unsigned)digits - over, scaled(short_by, divisor.exponent), rest - short_by};
}

template <class T> WL_DEVICE T fmod(T x, T y) {
    return with_sign(divide(magnitude(x), magnitude(y)).remainder, x);
}

template <class T> WL_DEVICE T remquo(T x, T y, int *quotient) {
    Division<T> d = divide(magnitude(x), magnitude(y));
    bool rounds_up = d.lead > 0 || (d.lead == 0 && (d.quotient & 1));
    int low_bits = (d.quotient + rounds_up) & 7;
    *quotient = (top(x) ^ top(y)) < 0 ? -low_bits : low_bits;
    T r = rounds_up ? -d.short_by : d.remainder;
    return top(x) < 0 ? -r : r;
}

template <class T> WL_DEVICE T remainder(T x, T y) {
    int quotient;
    return remquo(x, y, &quotient);
}

template <class T> WL_DEVICE T modf(T x, T whole, T *whole_part) {
    *whole_part = whole;
    return with_sign(x == whole ? (T)0 : x - whole, x);
}

template <class T> WL_DEVICE T frexp(T x, int *exponent) {
    Split<T> s = split(magnitude(x), (T)0.5);
    *exponent = is_regular(x) ? s.exponent : 0;
    return is_regular(x) ? with_sign(s.significand, x) : flushed(x);
}

template <class T> WL_DEVICE T ldexp(T x, long long n) {
    Split<T> s = split(magnitude(x), (T)1);
    int reach = 2 * (Format<T>::bias - 1), shift = n > 9999 ? 9999 : n < -9999 ? -9999 : (int)n;
    T y = scaled(s.significand, at_most(at_least(s.exponent + shift, -reach), reach));
    return is_regular(x) ? with_sign(y, x) : flushed(x);
}

template <class T> WL_DEVICE int ilogb(T x) {
    if (is_regular(x)) return split(magnitude(x), (T)1).exponent;
    return magnitude(x) == infinity<T>() ? 2147483647 : -2147483647 - 1;
}

template <class T> WL_DEVICE T logb(T x) {
    return is_regular(x) ? (T)ilogb(x) : x == 0 ? -infinity<T>() : magnitude(x);
}

template <class T> WL_DEVICE T nextafter(T x, T towards) {
    typedef typename Format<T>::Bits Bits;
    if (x != x || towards != towards) return x + towards;
    if (x == towards) return flushed(towards);
    T least = __is_same(T, float) && __wl_option("ftz") ? Format<T>::least_normal : __builtin_bit_cast(T, (Bits)1);
    if (x == 0) return with_sign(least, towards);
    return flushed(__builtin_bit_cast(T, __builtin_bit_cast(Bits, x) + ((x < towards) == (x > 0) ? 1 : -1)));
}

}  // namespace math
}  // namespace __wl
