// The names of the math library. Each function comes as `namef(float)`, `name(float)` and
// `name(double)`; those of standard C++ also take integers and mixed arguments.
#pragma once
#include <__wl/math/bessel.h>
#include <__wl/math/error_function.h>
#include <__wl/math/exact.h>
#include <__wl/math/gamma.h>
#include <__wl/math/roots.h>
#include <__wl/promotion.h>
#include <implicit/fast_math.h>

// `shape(T, name, result)` defines one function of the type T.
#define WL_MATH_FORMS(shape, name, single, twice) \
    shape(float, name##f, single) shape(float, name, single) shape(double, name, twice)
#define WL_MATH(shape, name, result) WL_MATH_FORMS(shape, name, __wl::math::result, __wl::math::result)
// Under --use_fast_math, the single-precision forms become intrinsics.
#define WL_FAST_MATH(shape, name, arguments)                                                      \
    WL_MATH_FORMS(shape, name,                                                                    \
                  __wl_option("fast_math") ? __##name##f arguments : __wl::math::name arguments, \
                  __wl::math::name arguments)

#define WL_OF_X(T, name, result) WL_HOST_DEVICE T name(T x) { return result; }
#define WL_OF_XY(T, name, result) WL_HOST_DEVICE T name(T x, T y) { return result; }
#define WL_OF_ORDER(T, name, result) WL_HOST_DEVICE T name(int n, T x) { return result; }

#define WL_EXTENSION(name) WL_MATH(WL_OF_X, name, name(x))
#define WL_STANDARD(name) WL_EXTENSION(name) WL_PROMOTE_1(double, name)
// For a function that hands a tiny argument back untouched.
#define WL_STANDARD_FLUSHED(name) WL_MATH(WL_OF_X, name, name(__wl::math::flushed(x))) WL_PROMOTE_1(double, name)
#define WL_STANDARD_FAST(name) WL_FAST_MATH(WL_OF_X, name, (x)) WL_PROMOTE_1(double, name)
#define WL_STANDARD_2(name) WL_MATH(WL_OF_XY, name, name(x, y)) WL_PROMOTE_2(double, name)

WL_STANDARD_FAST(exp)
WL_STANDARD(exp2)
WL_FAST_MATH(WL_OF_X, exp10, (x))
WL_STANDARD(expm1)
WL_STANDARD_FAST(log)
WL_STANDARD_FAST(log2)
WL_STANDARD_FAST(log10)
WL_STANDARD_FLUSHED(log1p)
WL_FAST_MATH(WL_OF_XY, pow, (x, y))
WL_PROMOTE_2(double, pow)

WL_STANDARD_FAST(sin)
WL_STANDARD_FAST(cos)
WL_STANDARD_FAST(tan)
WL_EXTENSION(sinpi)
WL_EXTENSION(cospi)
WL_STANDARD(asin)
WL_STANDARD(acos)
WL_STANDARD(atan)
WL_STANDARD_2(atan2)

#define WL_TO_POINT(T, name, result)                     \
    WL_HOST_DEVICE void name(T x, T *sine, T *cosine) {  \
        __wl::math::Point<T> point = result;             \
        *sine = point.sine;                              \
        *cosine = point.cosine;                          \
    }
namespace __wl {
namespace math {
WL_DEVICE Point<float> single_sincos(float x) {
    if (__wl_option("fast_math")) return {__sinf(x), __cosf(x)};
    else return sincos(x);
}
// Older toolkits and targets keep the accurate tanhf under --use_fast_math.
WL_DEVICE float single_tanh(float x) {
    if (__wl_target("sm_75+ & cuda12.8+")) return __wl_option("fast_math") ? __tanhf(x) : tanh(x);
    else return tanh(x);
}
}  // namespace math
}  // namespace __wl
WL_MATH_FORMS(WL_TO_POINT, sincos, __wl::math::single_sincos(x), __wl::math::sincos(x))
WL_MATH(WL_TO_POINT, sincospi, sincospi(x))

WL_STANDARD(sinh)
WL_STANDARD(cosh)
WL_MATH_FORMS(WL_OF_X, tanh, __wl::math::single_tanh(x), __wl::math::tanh(x))
WL_PROMOTE_1(double, tanh)
WL_STANDARD_FLUSHED(asinh)
WL_STANDARD(acosh)
WL_STANDARD(atanh)

WL_STANDARD(erf)
WL_STANDARD(erfc)
WL_EXTENSION(erfcx)
WL_EXTENSION(erfinv)
WL_EXTENSION(erfcinv)
WL_EXTENSION(normcdf)
WL_EXTENSION(normcdfinv)
WL_STANDARD(lgamma)
WL_STANDARD(tgamma)

WL_MATH(WL_OF_X, j0, bessel_j(0, x))
WL_MATH(WL_OF_X, j1, bessel_j(1, x))
WL_MATH(WL_OF_ORDER, jn, jn(n, x))
WL_MATH(WL_OF_X, y0, bessel_y(0, x))
WL_MATH(WL_OF_X, y1, bessel_y(1, x))
WL_MATH(WL_OF_ORDER, yn, yn(n, x))
#define WL_ON_DEVICE(T, name, result) WL_DEVICE T name(T x) { return result; }
WL_MATH(WL_ON_DEVICE, cyl_bessel_i0, bessel_i(0, x))
WL_MATH(WL_ON_DEVICE, cyl_bessel_i1, bessel_i(1, x))

WL_STANDARD_FLUSHED(cbrt)
WL_EXTENSION(rcbrt)
WL_MATH(WL_OF_XY, hypot, squares(x, y).length())
WL_PROMOTE_2(double, hypot)

// These have no overloads for float.
#define WL_LENGTHS(T, f)                                                                               \
    WL_DEVICE T rhypot##f(T x, T y) { return __wl::math::squares(x, y).inverse_length(); }             \
    WL_DEVICE T norm3d##f(T x, T y, T z) { return __wl::math::squares(x, y, z).length(); }             \
    WL_DEVICE T rnorm3d##f(T x, T y, T z) { return __wl::math::squares(x, y, z).inverse_length(); }    \
    WL_DEVICE T norm4d##f(T x, T y, T z, T w) { return __wl::math::squares(x, y, z, w).length(); }     \
    WL_DEVICE T rnorm4d##f(T x, T y, T z, T w) { return __wl::math::squares(x, y, z, w).inverse_length(); } \
    WL_DEVICE T norm##f(int count, const T *p) { return __wl::math::squares_of_array(count, p).length(); }  \
    WL_DEVICE T rnorm##f(int count, const T *p) { return __wl::math::squares_of_array(count, p).inverse_length(); }
WL_LENGTHS(float, f)
WL_LENGTHS(double, )

WL_STANDARD_2(fmod)
WL_STANDARD_2(remainder)
WL_STANDARD_2(nextafter)
WL_STANDARD(logb)

#define WL_TO_INT(T, name, result) WL_HOST_DEVICE int name(T x) { return result; }
WL_MATH(WL_TO_INT, ilogb, ilogb(x))
WL_PROMOTE_1(int, ilogb)

#define WL_WITH_WHOLE(T, name, result) WL_HOST_DEVICE T name(T x, T *whole) { return result; }
WL_MATH_FORMS(WL_WITH_WHOLE, modf, __wl::math::modf(x, __builtin_truncf(x), whole),
              __wl::math::modf(x, __builtin_trunc(x), whole))

#define WL_WITH_QUOTIENT(T, name, result) WL_HOST_DEVICE T name(T x, T y, int *quotient) { return result; }
WL_MATH(WL_WITH_QUOTIENT, remquo, remquo(x, y, quotient))
template <class T, class U>
WL_HOST_DEVICE typename __wl::only_if<__wl::math_argument<T>::valid && __wl::math_argument<U>::valid, double>::type
remquo(T x, U y, int *quotient) { return remquo((double)x, (double)y, quotient); }

// The functions whose second parameter is about the exponent.
#define WL_WITH_EXPONENT(name, Exponent, function)                                                \
    WL_HOST_DEVICE float name##f(float x, Exponent n) { return __wl::math::function(x, n); }      \
    WL_HOST_DEVICE float name(float x, Exponent n) { return __wl::math::function(x, n); }         \
    WL_HOST_DEVICE double name(double x, Exponent n) { return __wl::math::function(x, n); }       \
    template <class T>                                                                            \
    WL_HOST_DEVICE typename __wl::only_if<__wl::math_argument<T>::promotes, double>::type         \
    name(T x, Exponent n) { return name((double)x, n); }
WL_WITH_EXPONENT(frexp, int *, frexp)
WL_WITH_EXPONENT(ldexp, int, ldexp)
WL_WITH_EXPONENT(scalbn, int, ldexp)
WL_WITH_EXPONENT(scalbln, long, ldexp)
