// Bessel functions, in double precision for both formats. `order` is 0 or 1.
#pragma once
#include <__wl/math/circular.h>
#include <__wl/math/logarithm.h>

namespace __wl {
namespace math {

constexpr int bessel_terms = sizeof(i_near[0]) / sizeof(double);

WL_DEVICE double bessel_polynomial(const double *coefficients, double x) {
    double p = 0;
#pragma unroll 1
    for (int i = 0; i < bessel_terms; ++i) p = mad(p, x, coefficients[i]);
    return p;
}

// Up to 8. Each zero is the centre of a piece, so the error stays relative there.
WL_DEVICE double piecewise(const double (*piece)[bessel_terms + 4], double a) {
    while (a > (*piece)[0]) ++piece;
    double t = (a - (*piece)[1]) - (*piece)[2];
    return mad(t, bessel_polynomial(*piece + 4, t), (*piece)[3]);
}

// Beyond 8: J for `quadrants` = 1 and Y for 0.
__device__ inline double oscillation(int order, int quadrants, double a) {
    if (a == infinity<double>()) return 0;
    double inverse = reciprocal(capped(a, 0x1p100)), square = inverse * inverse;
    Angle<double> angle = reduce(a);
    double shift = mad(inverse, bessel_polynomial(bessel_phase[order], square), -Constant<double>::pi / 4);
    Angle<double> phase = reduce(angle.high + shift);
    double sine = sine_at(angle.quadrant + phase.quadrant + quadrants - order, phase.high);
    return sine * bessel_polynomial(bessel_modulus[order], square) * reciprocal_root(a);
}

__device__ inline double bessel_j(int order, double x) {
    double a = magnitude(x);
    double y = a > 8 ? oscillation(order, 1, a) : piecewise(order ? j1_pieces : j0_pieces, a);
    return order && top(x) < 0 ? -y : y;
}

__device__ inline double bessel_y(int order, double x) {
    if (x > 8) return oscillation(order, 0, x);
    if (x >= (order ? 1.25 : 0.625)) return piecewise(order ? y1_pieces : y0_pieces, x);
    if (!(x > 0)) return log(x);
    double regular = bessel_polynomial(y_regular[order], x * x), factor = 2 * Constant<double>::inverse_pi;
    double logarithmic = factor * piecewise(order ? j1_pieces : j0_pieces, x) * log(x);
    return order ? mad(x, regular, logarithmic) - factor / x : regular + logarithmic;
}

__device__ inline double bessel_i(int order, double x) {
    double a = capped(magnitude(x), 800.0);
    if (!(a > 8)) return bessel_polynomial(i_near[order], a * a) * (order ? x : 1.0);
    double y = exp_times(a, 0.0, bessel_polynomial(i_far[order], reciprocal(a) - 0.0625) * reciprocal_root(a));
    return order ? with_sign(y, x) : y;
}

// Steps up from the orders 0 and 1. This is stable for Y, and for J while n is less than x.
WL_DEVICE double recur_upwards(int n, double x, double previous, double current) {
    if (n == 0) return previous;
    for (int k = 1; k < n && magnitude(current) < infinity<double>(); ++k) {
        double next = mad(2.0 * k / x, current, -previous);
        previous = current;
        current = next;
    }
    return current;
}

__device__ inline double jn(int n, double x) {
    if (n < 0 || x != x) return not_a_number<double>();
    double a = magnitude(x);
    if (n > 1 && a == infinity<double>()) return 0;
    int stable = a < n ? (int)a : n;
    double y = recur_upwards(stable, a, bessel_j(0, a), bessel_j(1, a));
    if (stable < n) {
        // The remaining ratios J(k) / J(k - 1) form a continued fraction, summed from far above n.
        double ratio = 0;
        for (long long k = n + 24ll + 3 * (int)root((double)n); k > stable; --k) {
            ratio = a / mad(-a, ratio, 2.0 * k);
            if (k <= n) y *= ratio;
        }
    }
    return (n & 1) && top(x) < 0 ? -y : y;
}

__device__ inline double yn(int n, double x) {
    return n < 0 ? not_a_number<double>() : recur_upwards(n, x, bessel_y(0, x), bessel_y(1, x));
}

}  // namespace math
}  // namespace __wl
