// A class of its own, because programs overload on both this and cuda::std::tuple.
#pragma once
#include <cuda/std/tuple>
#include <thrust/pair.h>

namespace thrust {
template <class... Ts> struct tuple : ::cuda::std::tuple<Ts...> {
    using ::cuda::std::tuple<Ts...>::tuple;
    using ::cuda::std::tuple<Ts...>::operator=;
    tuple() = default;
    WL_HD constexpr tuple(const ::cuda::std::tuple<Ts...> &other) : ::cuda::std::tuple<Ts...>(other) {}
};
template <class... Ts> tuple(Ts...) -> tuple<Ts...>;

template <class... Ts> WL_HD constexpr tuple< ::cuda::std::decay_t<Ts>...> make_tuple(Ts &&...values) {
    return ::cuda::std::make_tuple(static_cast<Ts &&>(values)...);
}
template <class... Ts> WL_HD constexpr tuple<Ts &...> tie(Ts &...places) noexcept { return ::cuda::std::tie(places...); }
}

namespace cuda::std {
inline namespace __4 {
template <class... Ts> struct tuple_size<thrust::tuple<Ts...>> : tuple_size<tuple<Ts...>> {};
template <size_t I, class... Ts> struct tuple_element<I, thrust::tuple<Ts...>> : tuple_element<I, tuple<Ts...>> {};
}
}
WL_BINDABLE((class... Ts), thrust::tuple<Ts...>)
