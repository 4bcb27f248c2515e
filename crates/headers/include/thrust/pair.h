// A class of its own, because programs overload on both this and std::pair.
#pragma once
#include <cuda/std/utility>
#include <thrust/version.h>

namespace thrust {
template <class A, class B> struct pair : ::std::pair<A, B> {
    using ::std::pair<A, B>::pair;
    pair() = default;
    WL_HD constexpr pair(const ::std::pair<A, B> &other) : ::std::pair<A, B>(other) {}
};
template <class A, class B> pair(A, B) -> pair<A, B>;

template <class A, class B> WL_HD constexpr pair< ::std::decay_t<A>, ::std::decay_t<B>> make_pair(A &&a, B &&b) {
    return {static_cast<A &&>(a), static_cast<B &&>(b)};
}

WL_SHARE(get)
using ::cuda::std::tuple_element;
using ::cuda::std::tuple_size;
}

namespace std {
template <class A, class B> struct tuple_size<thrust::pair<A, B>> : tuple_size<pair<A, B>> {};
template <size_t I, class A, class B> struct tuple_element<I, thrust::pair<A, B>> : tuple_element<I, pair<A, B>> {};
}
