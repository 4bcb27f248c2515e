// Cube roots and Euclidean lengths.
#pragma once
#include <__wl/math/primitives.h>

namespace __wl {
namespace math {

// |x| = m 8^n, and `inverse` is the cube root of 1 / m to most of the format's precision.
template <class T> struct Cube { T m, inverse; int n; };

template <class T> WL_DEVICE T refine_inverse_cbrt(T m, T y) {
    return mad(mad(-m * y, y * y, (T)1), y * (T)(1.0 / 3), y);
}

template <class T> WL_DEVICE Cube<T> cube(T x) {
    Split<T> s = split(magnitude(x), (T)1);
    int n = s.exponent / 3;
    T m = s.significand * power_of_two<T>(s.exponent - 3 * n);
    T y = rough_exp2(rough_log2((float)m) * (-1.0f / 3));
    return {m, sizeof(T) == 4 ? y : refine_inverse_cbrt(m, y), n};
}

template <class T> WL_DEVICE T cbrt(T x) {
    Cube<T> c = cube(x);
    T slope = c.inverse * c.inverse, y = c.m * slope;
    y = mad(mad(-y, y * y, c.m), slope * (T)(1.0 / 3), y);
    return is_regular(x) ? with_sign(y * power_of_two<T>(c.n), x) : x;
}

template <class T> WL_DEVICE T rcbrt(T x) {
    Cube<T> c = cube(x);
    T y = refine_inverse_cbrt(c.m, c.inverse) * power_of_two<T>(-c.n);
    return with_sign(is_regular(x) ? y : x == 0 ? infinity<T>() : x == x ? (T)0 : x, x);
}

// A sum of squares, scaled by the largest coordinate so that it neither overflows nor vanishes.
template <class T> struct Squares {
    T largest, up, down, sum;
    // What rounding took from the sum. Only the inverse length needs it.
    T lost;

    WL_DEVICE explicit Squares(T largest_magnitude) : largest(largest_magnitude), sum(0), lost(0) {
        int exponent = (top(largest) >> Format<T>::top_fraction) - Format<T>::bias;
        exponent = at_most(at_least(exponent, 1 - Format<T>::bias), Format<T>::bias - 1);
        up = power_of_two<T>(exponent);
        down = power_of_two<T>(-exponent);
    }
    WL_DEVICE void add(T coordinate) {
        T x = coordinate * down, next = mad(x, x, sum);
        // The part of the sum that the square accounts for, split without error.
        T taken = next - sum;
        lost += mad(x, x, -taken) + (sum - (next - taken));
        sum = next;
    }
    WL_DEVICE T length() const { return largest == infinity<T>() ? largest : root(sum) * up; }
    WL_DEVICE T inverse_length() const {
        T y = reciprocal_root(sum);
        Pair<T> square = exact_product(y, y);
        T error = mad(-lost, square.high, mad(-sum, square.low, mad(-sum, square.high, (T)1)));
        y = mad(error, y * (T)0.5, y) * down;
        return largest == infinity<T>() ? (T)0 : sum == 0 ? infinity<T>() : y;
    }
};

template <class T, class... More> WL_DEVICE Squares<T> squares(T first, More... more) {
    T largest = magnitude(first);
    ((largest = larger(largest, magnitude(more))), ...);
    Squares<T> total(largest);
    total.add(first);
    (total.add(more), ...);
    return total;
}

template <class T> WL_DEVICE Squares<T> squares_of_array(int count, const T *coordinates) {
    T largest = 0;
    for (int i = 0; i < count; ++i) largest = larger(largest, magnitude(coordinates[i]));
    Squares<T> total(largest);
    for (int i = 0; i < count; ++i) total.add(coordinates[i]);
    return total;
}

}  // namespace math
}  // namespace __wl
