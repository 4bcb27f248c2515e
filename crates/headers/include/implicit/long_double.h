// The third overload of each standard math function. It makes a call with a class that converts to any number, such as
// `__half`, ambiguous. Most are `constexpr` host functions. In device code `long double` is `double`.
#pragma once

#define WL_NOT_RTC __wl_unless("__CUDACC_RTC__") __wl_unless("__HIP__")
#define WL_LONG(Result, name, parameters, arguments) WL_NOT_RTC constexpr Result name parameters { return name arguments; }
#define WL_LONG_TO(Result, name) WL_LONG(Result, name, (long double x), ((double)x))
#define WL_LONG_1(name) WL_LONG_TO(long double, name) long double name##l(long double);
#define WL_LONG_2(name)                                                                   \
    WL_LONG(long double, name, (long double x, long double y), ((double)x, (double)y)) \
    long double name##l(long double, long double);

WL_LONG_1(acos) WL_LONG_1(acosh) WL_LONG_1(asin) WL_LONG_1(asinh) WL_LONG_1(atan) WL_LONG_1(atanh) WL_LONG_1(cbrt)
WL_LONG_1(ceil) WL_LONG_1(cos) WL_LONG_1(cosh) WL_LONG_1(erf) WL_LONG_1(erfc) WL_LONG_1(exp) WL_LONG_1(exp2)
WL_LONG_1(expm1) WL_LONG_1(fabs) WL_LONG_1(floor) WL_LONG_1(lgamma) WL_LONG_1(log) WL_LONG_1(log10) WL_LONG_1(log1p)
WL_LONG_1(log2) WL_LONG_1(logb) WL_LONG_1(nearbyint) WL_LONG_1(rint) WL_LONG_1(round) WL_LONG_1(sin) WL_LONG_1(sinh)
WL_LONG_1(sqrt) WL_LONG_1(tan) WL_LONG_1(tanh) WL_LONG_1(tgamma) WL_LONG_1(trunc)
WL_LONG_2(atan2) WL_LONG_2(copysign) WL_LONG_2(fdim) WL_LONG_2(fmax) WL_LONG_2(fmin) WL_LONG_2(fmod) WL_LONG_2(hypot)
WL_LONG_2(nextafter) WL_LONG_2(pow) WL_LONG_2(remainder)
WL_LONG_TO(int, ilogb) WL_LONG_TO(long, lrint) WL_LONG_TO(long, lround) WL_LONG_TO(long long, llrint)
WL_LONG_TO(long long, llround)
WL_LONG(long double, fma, (long double x, long double y, long double z), ((double)x, (double)y, (double)z))

#define WL_LONG_CLASSIFY(name) WL_NOT_RTC __host__ __device__ inline bool name(long double x) { return name((double)x); }
WL_LONG_CLASSIFY(isfinite) WL_LONG_CLASSIFY(isinf) WL_LONG_CLASSIFY(isnan) WL_LONG_CLASSIFY(signbit)
