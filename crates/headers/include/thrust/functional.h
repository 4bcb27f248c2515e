#pragma once
#include <__wl/cccl/extrema.h>
#include <thrust/version.h>

// Classes of their own, because programs specialise templates for both these and std's.
#define WL_FUNCTOR(name) template <class T = void> struct name : ::cuda::std::name<T> {};

// Unlike cuda::maximum and cuda::minimum, these are in every toolkit.
#define WL_THRUST_EXTREME(name, second_wins) \
    template <class T = void> struct name { \
        WL_HD constexpr T operator()(const T &a, const T &b) const { return second_wins ? b : a; } \
    }; \
    template <> struct name<void> { \
        template <class A, class B> WL_HD constexpr ::cuda::std::common_type_t<A, B> operator()(const A &a, const B &b) const { \
            return second_wins ? b : a; \
        } \
    };

namespace thrust {
WL_FUNCTOR(plus) WL_FUNCTOR(minus) WL_FUNCTOR(multiplies) WL_FUNCTOR(divides) WL_FUNCTOR(modulus) WL_FUNCTOR(negate)
WL_FUNCTOR(equal_to) WL_FUNCTOR(not_equal_to) WL_FUNCTOR(less) WL_FUNCTOR(less_equal) WL_FUNCTOR(greater)
WL_FUNCTOR(greater_equal) WL_FUNCTOR(logical_and) WL_FUNCTOR(logical_or) WL_FUNCTOR(logical_not)
WL_FUNCTOR(bit_and) WL_FUNCTOR(bit_or) WL_FUNCTOR(bit_xor)

WL_THRUST_EXTREME(maximum, a < b)
WL_THRUST_EXTREME(minimum, !(a < b))
}
