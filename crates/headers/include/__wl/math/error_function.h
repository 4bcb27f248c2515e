// The error function, the normal distribution, and their inverses.
#pragma once
#include <__wl/math/logarithm.h>

namespace __wl {
namespace math {

// erfc(1 + t), with a small absolute error. The cap is where erf rounds to 1.
WL_DEVICE float erfc_beyond_one(float t) { return rough_exp2(log_erfc(capped(t, 3.0f))); }
WL_DEVICE double erfc_beyond_one(double t) {
    Reduced<double> r = reduce_by_ln2(log_erfc(capped(t, 5.0)), 0.0);
    double scale = power_of_two<double>(r.n);
    return mad(scale, r.high + exp_rest(r), scale);
}

template <class T> WL_DEVICE T erf(T x) {
    T a = magnitude(x);
    if (a >= 1) a = 1 - erfc_beyond_one(a - 1);
    else a = mad(a, erf_tail(a * a), a);
    return with_sign(a, x);
}

// e^(a^2) erfc(a) for a moderate a >= 0, in the form of Shepherd and Laframboise, "Chebyshev
// approximation of (1 + 2x) exp(x^2) erfc x" (1981).
template <class T> WL_DEVICE T scaled_erfc(T a) {
    T pole = sizeof(T) == 4 ? 2 : 4, inverse = reciprocal(a + pole), q = product(a - pole, inverse);
    q = mad(mad(-q, a, mad(q + 1, -pole, a)), inverse, q);
    T p = erfcx_tail(q), half_inverse = reciprocal(mad(a, (T)2, (T)1)), y = mad(p, half_inverse, half_inverse);
    return mad((mad(-2 * a, y, (T)1) - y) + p, half_inverse, y);
}

// factor e^(k a^2), for k a power of two with a sign.
template <class T> WL_DEVICE T gaussian(T k, T a, T factor) {
    Pair<T> exponent = exact_product(k * a, a);
    return exp_times(exponent.high, exponent.low, factor);
}

// Here erfc has underflowed, and e^(a^2) has overflowed.
template <class T> WL_DEVICE T erfc_limit() { return sizeof(T) == 4 ? 11 : 28; }

template <class T> WL_DEVICE T erfc(T x) {
    T a = capped(magnitude(x), erfc_limit<T>()), y = gaussian((T)-1, a, scaled_erfc(a));
    return x < 0 ? 2 - y : y;
}

template <class T> WL_DEVICE T erfcx(T x) {
    if (x > Format<T>::integral) return Constant<T>::root_pi * Constant<T>::inverse_pi / x;
    T a = x < 0 ? capped(-x, erfc_limit<T>()) : x, y = scaled_erfc(a);
    return x < 0 ? gaussian((T)1, a, (T)2) - y : y;
}

template <class T> WL_DEVICE T normcdf(T x) {
    T a = capped(magnitude(x), (T)1.5 * erfc_limit<T>());
    T y = gaussian((T)-0.5, a, (T)0.5 * scaled_erfc(mad(a, Constant<T>::root_two / 2, a * (Constant<T>::root_two_low / 2))));
    return x > 0 ? 1 - y : y;
}

// erfinv x, given also 1 - x^2, which holds the precision that x lacks near 1.
template <class T> __device__ inline T inverse_erf(T x, T complement) {
    T w = -log(complement);
    if (!(w > 4)) return mad(x, erfinv_near(w), x);
    T s = root(w), z = mad(s, erfinv_far(reciprocal_root(w) - (T)0.25), s);
    if (sizeof(T) == 8) {
        // One step of Newton's method on log(erfc z) doubles the precision.
        T e = scaled_erfc(z), error = mad(-z, z, w) + log(mad(e, magnitude(x), e));
        z = mad(error, e * (Constant<T>::root_pi / 2), z);
    }
    return with_sign(complement == 0 ? w : z, x);
}

template <class T> WL_DEVICE T erfinv(T x) { return with_sign(inverse_erf(x, mad(-x, x, (T)1)), x); }
template <class T> WL_DEVICE T erfcinv(T y) { return inverse_erf(1 - y, y * (2 - y)); }
template <class T> WL_DEVICE T normcdfinv(T p) {
    T z = inverse_erf(2 * p - 1, 4 * p * (1 - p));
    return mad(z, Constant<T>::root_two, z * Constant<T>::root_two_low);
}

}  // namespace math
}  // namespace __wl
