// A class of its own, because programs overload on both this and std::tuple.
#pragma once
#include <cuda/std/tuple>
#include <thrust/pair.h>

namespace thrust {
template <class... Ts> struct tuple : ::std::tuple<Ts...> {
    using ::std::tuple<Ts...>::tuple;
    using ::std::tuple<Ts...>::operator=;
    tuple() = default;
    WL_HD constexpr tuple(const ::std::tuple<Ts...> &other) : ::std::tuple<Ts...>(other) {}
};
template <class... Ts> tuple(Ts...) -> tuple<Ts...>;

template <class... Ts> WL_HD constexpr tuple< ::std::decay_t<Ts>...> make_tuple(Ts &&...values) {
    return ::std::make_tuple(static_cast<Ts &&>(values)...);
}
template <class... Ts> WL_HD constexpr tuple<Ts &...> tie(Ts &...places) noexcept { return ::std::tie(places...); }
}

namespace std {
template <class... Ts> struct tuple_size<thrust::tuple<Ts...>> : tuple_size<tuple<Ts...>> {};
template <size_t I, class... Ts> struct tuple_element<I, thrust::tuple<Ts...>> : tuple_element<I, tuple<Ts...>> {};
}
