// A class of its own, because programs overload on both this and cuda::std::pair.
#pragma once
#include <cuda/std/utility>
#include <thrust/version.h>

namespace thrust {
template <class A, class B> struct pair : ::cuda::std::pair<A, B> {
    using ::cuda::std::pair<A, B>::pair;
    pair() = default;
    WL_HD constexpr pair(const ::cuda::std::pair<A, B> &other) : ::cuda::std::pair<A, B>(other) {}
};
template <class A, class B> pair(A, B) -> pair<A, B>;

template <class A, class B> WL_HD constexpr pair< ::cuda::std::decay_t<A>, ::cuda::std::decay_t<B>> make_pair(A &&a, B &&b) {
    return {static_cast<A &&>(a), static_cast<B &&>(b)};
}

using ::cuda::std::get;
using ::cuda::std::tuple_element;
using ::cuda::std::tuple_size;
}

namespace cuda::std {
inline namespace __4 {
template <class A, class B> struct tuple_size<thrust::pair<A, B>> : tuple_size<pair<A, B>> {};
template <size_t I, class A, class B> struct tuple_element<I, thrust::pair<A, B>> : tuple_element<I, pair<A, B>> {};
}
}
WL_BINDABLE((class A, class B), thrust::pair<A, B>)
