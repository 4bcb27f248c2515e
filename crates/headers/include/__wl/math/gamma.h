// The gamma function and its logarithm.
#pragma once
#include <__wl/math/circular.h>
#include <__wl/math/logarithm.h>

namespace __wl {
namespace math {

// gamma(x) = e^exponent / divisor
template <class T> struct Gamma { Pair<T> exponent; T divisor; };

// lgamma a from 1 on, and lgamma(a + 1) below.
template <class T> WL_DEVICE Pair<T> log_gamma_above_one(T a) {
    if (a < 3) {
        T t = a < 1 ? a - 1 : a - 2;
        Pair<T> zeros = exact_product(a < 1 ? a : a - 1, t);
        T p = lgamma_near(t);
        return exact_sum(zeros.high * (T)0.5, mad(zeros.high, p, zeros.low * (p + (T)0.5)));
    }
    // (a - 1/2) (log a - 1) + constant + tail
    Pair<T> l = fine_log(a), lead = times_pair(a - (T)0.5, l.high - 1, l.low);
    Pair<T> sum = exact_sum(lead.high, Constant<T>::stirling);
    T inverse = reciprocal(capped(a, (T)0x1p100));
    T rest = mad(inverse, stirling_tail(inverse * inverse), sum.low + (lead.low + Constant<T>::stirling_low));
    if (!(lead.high < infinity<T>())) return {lead.high, (T)0};
    return exact_sum(sum.high, rest);
}

// For x = -a, gamma(x) = pi / (a sin(pi x) gamma(a)). `a` is |x|, or less if that makes no difference.
template <class T> __device__ inline Gamma<T> gamma(T x, T a) {
    Pair<T> l = log_gamma_above_one(a);
    if (!(x < -1 / (4 * Format<T>::integral))) return {l, a < 1 ? x : (T)1};
    T sine = sinpi(x) * larger(a, (T)1);
    return {{-l.high, -l.low}, mad(sine, Constant<T>::inverse_pi, sine * Constant<T>::inverse_pi_low)};
}

template <class T> WL_DEVICE T lgamma(T x) {
    Gamma<T> g = gamma(x, magnitude(x));
    if (magnitude(x) == infinity<T>() || g.divisor == 0) return infinity<T>();
    return (g.exponent.high - log(magnitude(g.divisor))) + g.exponent.low;
}

template <class T> WL_DEVICE T tgamma(T x) {
    Gamma<T> g = gamma(x, capped(magnitude(x), (T)(sizeof(T) == 4 ? 50 : 200)));
    if (x < 0 && g.divisor == 0) return not_a_number<T>();
    return exp_times(g.exponent.high, g.exponent.low, 1 / g.divisor);
}

}  // namespace math
}  // namespace __wl
