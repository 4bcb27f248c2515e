#pragma once
#include <__wl/cccl/algorithm.h>

#define WL_EXTREME(name, second_wins) \
    template <class T = void> struct __wl_declared("cuda12.9+") name { \
        template <class A, class B> WL_HD constexpr auto operator()(const A &first, const B &second) const { \
            typedef ::cuda::std::conditional_t<__is_same(T, void), ::cuda::std::common_type<A, B>, ::cuda::std::type_identity<T>> Result; \
            typename Result::type a = first, b = second; \
            return second_wins ? b : a; \
        } \
    };

namespace cuda {
inline namespace __4 {
WL_EXTREME(maximum, a < b)
WL_EXTREME(minimum, !(a < b))
}
}
