// Trigonometric functions and their inverses.
#pragma once
#include <__wl/math/constants.h>
#include <__wl/math/polynomials.h>
#include <__wl/math/tables.h>
#include <implicit/integer.h>

namespace __wl {
namespace math {

// quadrant pi / 2 + high + low, modulo a whole turn, with |high| up to about pi / 4.
template <class T> struct Angle { int quadrant; T high, low; };

// Huge angles follow Payne and Hanek, "Radian reduction for trigonometric functions" (1983). For
// x = m 2^k, the bits of 2 / pi before position k - 1 give whole turns, so m is multiplied by a
// window that starts there. The product's top two bits are the quadrant.
WL_DEVICE unsigned long long window(int exponent, int word) {
    int position = exponent + 30;
    const unsigned *words = two_over_pi + (position >> 5) + word;
    return __funnelshift_l(words[1], words[0], position);
}

template <class T> WL_DEVICE Angle<T> signed_angle(T x, unsigned long long turns, T high, T low) {
    int quadrant = (int)((turns + (1ull << 61)) >> 62);
    if (x < 0) return {-quadrant, -high, -low};
    return {quadrant, high, low};
}

WL_DEVICE Angle<float> reduce_huge(float x) {
    int k = (top(x) >> 23 & 0xff) - 150;
    unsigned long long m = (top(x) & 0x7fffff) | 0x800000;
    unsigned long long turns = (m * window(k, 0) << 32) + m * window(k, 1) + (m * window(k, 2) >> 32);
    double r = (double)(long long)(turns << 2) * (Constant<double>::half_pi_1 * 0x1p-64);
    return signed_angle(x, turns, (float)r, 0.0f);
}

__device__ __noinline__ inline Angle<double> reduce_huge(double x) {
    typedef unsigned long long Word;
    int k = (top(x) >> 20 & 0x7ff) - 1075;
    Word m = (__builtin_bit_cast(Word, x) & ((1ull << 52) - 1)) | 1ull << 52;
    Word first = window(k, 0) << 32 | window(k, 1), second = window(k, 2) << 32 | window(k, 3);
    Word carried = __umul64hi(m, window(k, 4) << 32 | window(k, 5)), rest = m * second + carried;
    Word turns = m * first + __umul64hi(m, second) + (rest < carried);
    // The fraction has 126 bits. Cut into three, each part converts exactly.
    double upper = (double)((long long)(turns << 2) >> 22) * 0x1p-42;
    double middle = (double)(long long)((turns & 0xfffff) << 22 | rest >> 42) * 0x1p-84;
    double lower = (double)(long long)(rest & ((1ull << 42) - 1)) * 0x1p-126;
    Pair<double> fraction = exact_sum(upper, middle);
    Pair<double> r = times_pair(fraction.high, Constant<double>::half_pi_1, Constant<double>::half_pi_2);
    r = exact_sum(r.high, mad(fraction.low + lower, Constant<double>::half_pi_1, r.low));
    return signed_angle(x, turns, r.high, r.low);
}

template <class T> WL_DEVICE Angle<T> reduce(T x) {
    T a = magnitude(x);
    if (a >= (T)(sizeof(T) == 4 ? 0x1p16 : 0x1p31) && a < infinity<T>()) return reduce_huge(x);
    Integer<T> n = nearest_product(x, 2 * Constant<T>::inverse_pi);
    T exact = mad(n.value, -Constant<T>::half_pi_1, x);
    T r = mad(n.value, -Constant<T>::half_pi_3, mad(n.value, -Constant<T>::half_pi_2, exact));
    return {n.bits, r, mad(n.value, -Constant<T>::half_pi_3, mad(n.value, -Constant<T>::half_pi_2, exact - r))};
}

template <class T> struct Point { T sine, cosine; };

template <class T> WL_DEVICE Point<T> turned(Point<T> p, int quadrant) {
    T sine = quadrant & 1 ? p.cosine : p.sine, cosine = quadrant & 1 ? p.sine : p.cosine;
    return {quadrant & 2 ? -sine : sine, (quadrant + 1) & 2 ? -cosine : cosine};
}

// Adding zero to r^3 keeps the sign of sin(-0).
template <class T> WL_DEVICE Point<T> point_at(int quadrant, T r) {
    T square = r * r;
    Point<T> near = {mad(mad(r, square, (T)0), sin_tail(square), r), mad(square, cos_tail(square), (T)1)};
    return turned(near, quadrant);
}

WL_DEVICE float sine_at(int quadrant, float r) { return point_at(quadrant, r).sine; }
// Double arithmetic is dear, so this loads the one polynomial that it needs.
WL_DEVICE double sine_at(int quadrant, double r) {
    const double *c = sin_cos_tails[quadrant & 1];
    double s = r * r, lead = quadrant & 1 ? 1.0 : r;
    double p = mad(mad(mad(mad(mad(mad(c[0], s, c[1]), s, c[2]), s, c[3]), s, c[4]), s, c[5]), s, c[6]);
    double y = mad(mad(lead, s, 0.0), p, lead);
    return with_top(y, top(y) ^ (int)((unsigned)(quadrant & 2) << 30));
}

template <class T> WL_DEVICE T sin(T x) {
    Angle<T> angle = reduce(x);
    return sine_at(angle.quadrant, angle.high);
}
template <class T> WL_DEVICE T cos(T x) {
    Angle<T> angle = reduce(x);
    return sine_at(angle.quadrant + 1, angle.high);
}
template <class T> WL_DEVICE Point<T> sincos(T x) {
    Angle<T> angle = reduce(x);
    return point_at(angle.quadrant, angle.high);
}

template <class T> WL_DEVICE T tan(T x) {
    Angle<T> angle = reduce(x);
    T r = angle.high, square = r * r;
    Pair<T> t = exact_sum(r, mad(r * square, tan_tail(square), mad(angle.low, square, angle.low)));
    if ((angle.quadrant & 1) == 0) return with_sign(t.high, r);
    T q = reciprocal(-t.high);
    return mad(mad(q, t.low, mad(q, t.high, (T)1)), q, q);
}

// Here the reduction is exact.
template <class T> WL_DEVICE Point<T> sincospi(T x) {
    T within_turn = mad(nearest(x * (T)0.5), (T)-2, x);
    Integer<T> n = nearest_product(within_turn, (T)2);
    T r = mad(n.value, (T)-0.5, within_turn), square = r * r;
    T sine = mad(r, Constant<T>::pi, r * mad(square, sinpi_tail(square), Constant<T>::pi_low));
    Point<T> p = turned(Point<T>{sine, mad(square, cospi_tail(square), (T)1)}, n.bits);
    return {p.sine == 0 ? x * 0 : p.sine, p.cosine + 0};
}
template <class T> WL_DEVICE T sinpi(T x) { return sincospi(x).sine; }
template <class T> WL_DEVICE T cospi(T x) { return sincospi(x).cosine; }

// quadrants pi / 2 + factor (t + rest)
template <class T> WL_DEVICE T from_axis(T quadrants, T factor, T t, T rest) {
    return mad(factor, t, quadrants * Constant<T>::half_pi_1) + mad(factor, rest, quadrants * Constant<T>::half_pi_2);
}

// Either asin a = t + rest, or, when a is near 1, acos a = 2 (t + rest).
template <class T> struct Arc { bool near_one; T t, rest; };

template <class T> WL_DEVICE Arc<T> arc(T a) {
    bool near_one = a > (T)0.5625;
    T square = near_one ? mad(a, (T)-0.5, (T)0.5) : a * a, t = near_one ? root(square) : a;
    return {near_one, t, t * square * asin_tail(square)};
}

template <class T> WL_DEVICE T asin(T x) {
    Arc<T> a = arc(magnitude(x));
    return with_sign(a.near_one ? from_axis((T)1, (T)-2, a.t, a.rest) : a.t + a.rest, x);
}

template <class T> WL_DEVICE T acos(T x) {
    Arc<T> a = arc(magnitude(x));
    T quadrants = !a.near_one ? (T)1 : x < 0 ? (T)2 : (T)0, factor = a.near_one ? (T)2 : (T)-1;
    return from_axis(quadrants, x < 0 ? -factor : factor, a.t, a.rest);
}

template <class T> WL_DEVICE T atan_rest(T t) { return t * (t * t) * atan_tail(t * t); }

template <class T> WL_DEVICE T atan(T x) {
    T a = magnitude(x), t = a > 1 ? reciprocal(capped(a, (T)0x1p100)) : a, rest = atan_rest(t);
    return with_sign(a > 1 ? from_axis((T)1, (T)-1, t, rest) : t + rest, x);
}

template <class T> WL_DEVICE T atan2(T y, T x) {
    T across = magnitude(x), up = magnitude(y);
    bool steep = up > across, leftwards = top(x) < 0;
    T t = (steep ? across : up) / (steep ? up : across);
    if (up == across) t = up == 0 ? (T)0 : (T)1;
    T quadrants = steep ? (T)1 : leftwards ? (T)2 : (T)0;
    return with_sign(from_axis(quadrants, steep != leftwards ? (T)-1 : (T)1, t, atan_rest(t)), y);
}

}  // namespace math
}  // namespace __wl
