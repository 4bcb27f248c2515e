// The extra overloads that C++ gives each math function: when an argument is an integer, or float
// and double are mixed, all arguments are converted to double.
#pragma once
#include <__wl/api.h>

namespace __wl {
template <class T> struct math_argument {
    static constexpr bool promotes = false;
    static constexpr bool valid = false;
};

#define WL_MATH_ARGUMENT(T, integer)              \
    template <> struct math_argument<T> {         \
        static constexpr bool promotes = integer; \
        static constexpr bool valid = true;       \
    };
WL_MATH_ARGUMENT(bool, true)
WL_MATH_ARGUMENT(char, true)
WL_MATH_ARGUMENT(signed char, true)
WL_MATH_ARGUMENT(unsigned char, true)
WL_MATH_ARGUMENT(short, true)
WL_MATH_ARGUMENT(unsigned short, true)
WL_MATH_ARGUMENT(int, true)
WL_MATH_ARGUMENT(unsigned int, true)
WL_MATH_ARGUMENT(long, true)
WL_MATH_ARGUMENT(unsigned long, true)
WL_MATH_ARGUMENT(long long, true)
WL_MATH_ARGUMENT(unsigned long long, true)
WL_MATH_ARGUMENT(float, false)
WL_MATH_ARGUMENT(double, false)
}  // namespace __wl

#define WL_PROMOTE_1(Result, name)                                                        \
    template <class T>                                                                    \
    WL_HOST_DEVICE typename __wl::only_if<__wl::math_argument<T>::promotes, Result>::type \
    name(T x) { return name((double)x); }

// With arguments of one floating type these lose to the plain function, which is not a template.
#define WL_PROMOTE_2(Result, name)                                                    \
    template <class T, class U>                                                       \
    WL_HOST_DEVICE typename __wl::only_if<                                            \
        __wl::math_argument<T>::valid && __wl::math_argument<U>::valid, Result>::type \
    name(T x, U y) { return name((double)x, (double)y); }

#define WL_PROMOTE_3(Result, name)                                        \
    template <class T, class U, class V>                                  \
    WL_HOST_DEVICE typename __wl::only_if<                                \
        __wl::math_argument<T>::valid && __wl::math_argument<U>::valid && \
        __wl::math_argument<V>::valid, Result>::type                      \
    name(T x, U y, V z) { return name((double)x, (double)y, (double)z); }
