// The header says in which order `slots_for` lays out the elements.

WL_BEGIN
namespace __detail {
struct from_elements {};

// A base class for each element. The index tells equal types apart, and deduction finds an element by either.
template <size_t I, class T, bool Empty = __is_empty(T) && !__is_final(T)> struct tuple_slot {
    T value;
    WL_CONSTEXPR tuple_slot() : value() {}
    template <class U> WL_CONSTEXPR tuple_slot(from_elements, U &&from) : value(static_cast<U &&>(from)) {}
};
template <size_t I, class T> struct tuple_slot<I, T, true> : remove_cv_t<T> {
    typedef remove_cv_t<T> element;
    WL_CONSTEXPR tuple_slot() : element() {}
    template <class U> WL_CONSTEXPR tuple_slot(from_elements, U &&from) : element(static_cast<U &&>(from)) {}
};
// A tuple of references assigns through them.
template <size_t I, class T> struct tuple_slot<I, T &, false> {
    T &value;
    tuple_slot(const tuple_slot &) = default;
    template <class U> WL_CONSTEXPR tuple_slot(from_elements, U &&from) : value(from) {}
    WL_CONSTEXPR_20 tuple_slot &operator=(const tuple_slot &other) {
        value = other.value;
        return *this;
    }
};
template <size_t I, class T> WL_CONSTEXPR T &slot_at(tuple_slot<I, T, false> &slot) { return slot.value; }
template <size_t I, class T> WL_CONSTEXPR const T &slot_at(const tuple_slot<I, T, false> &slot) { return slot.value; }
template <size_t I, class T> WL_CONSTEXPR T &slot_at(tuple_slot<I, T, true> &slot) { return slot; }
template <size_t I, class T> WL_CONSTEXPR const T &slot_at(const tuple_slot<I, T, true> &slot) { return slot; }

template <class To, class From, size_t... Is> WL_CONSTEXPR_20 void assign(To &to, const From &from, index_sequence<Is...>) {
    ((__detail::slot_at<Is>(to) = __detail::slot_at<Is>(from)), ...);
}

template <class... Ts> struct type_list {};
template <class To, class From, class = void> struct each_constructible : std::false_type {};
template <class... Ts, class... Us>
struct each_constructible<type_list<Ts...>, type_list<Us...>, std::enable_if_t<sizeof...(Ts) == sizeof...(Us)>>
    : std::bool_constant<(__is_constructible(Ts, Us) && ...)> {};

struct ignored {
    template <class T> WL_CONSTEXPR const ignored &operator=(const T &) const { return *this; }
};
}
WL_END

#define WL_TUPLE_CONSTRUCTIBLE(...) \
    enable_if_t<__detail::each_constructible<__detail::type_list<Ts...>, __detail::type_list<__VA_ARGS__>>::value, int> = 0

WL_BEGIN
template <class... Ts> struct tuple {
    __detail::slots_for<Ts...> __slots;

    tuple() = default;
    tuple(const tuple &) = default;
    tuple(tuple &&) = default;
    template <class... Us, WL_TUPLE_CONSTRUCTIBLE(Us...)>
    WL_CONSTEXPR tuple(Us &&...values) : __slots(__detail::from_elements(), static_cast<Us &&>(values)...) {}
    template <class... Us, WL_TUPLE_CONSTRUCTIBLE(const Us &...)>
    WL_CONSTEXPR tuple(const tuple<Us...> &other) : tuple(__detail::from_elements(), other, index_sequence_for<Ts...>()) {}
    template <class A, class B, WL_TUPLE_CONSTRUCTIBLE(const A &, const B &)>
    WL_CONSTEXPR tuple(const pair<A, B> &p) : __slots(__detail::from_elements(), p.first, p.second) {}

    WL_TUPLE_ASSIGNMENT
    template <class... Us> WL_CONSTEXPR_20 tuple &operator=(const tuple<Us...> &other) {
        __detail::assign(__slots, other.__slots, index_sequence_for<Ts...>());
        return *this;
    }
    template <class A, class B> WL_CONSTEXPR_20 tuple &operator=(const pair<A, B> &p) {
        __detail::slot_at<0>(__slots) = p.first;
        __detail::slot_at<1>(__slots) = p.second;
        return *this;
    }

private:
    template <class Other, size_t... Is>
    WL_CONSTEXPR tuple(__detail::from_elements tag, const Other &other, index_sequence<Is...>)
        : __slots(tag, __detail::slot_at<Is>(other.__slots)...) {}
};
template <class... Ts> tuple(Ts...) -> tuple<Ts...>;

template <class... Ts> struct tuple_size<tuple<Ts...>> : integral_constant<size_t, sizeof...(Ts)> {};
template <size_t I, class... Ts> struct tuple_element<I, tuple<Ts...>> { typedef __type_pack_element<I, Ts...> type; };

#define WL_TUPLE_GET(cv, ref) \
    template <size_t I, class... Ts> \
    WL_CONSTEXPR cv tuple_element_t<I, tuple<Ts...>> ref get(cv tuple<Ts...> ref t) noexcept { \
        return static_cast<cv tuple_element_t<I, tuple<Ts...>> ref>(__detail::slot_at<I>(t.__slots)); \
    }
WL_TUPLE_GET(, &)
WL_TUPLE_GET(const, &)
WL_TUPLE_GET(, &&)

inline constexpr __detail::ignored ignore{};

template <class... Ts> WL_CONSTEXPR tuple<decay_t<Ts>...> make_tuple(Ts &&...values) {
    return tuple<decay_t<Ts>...>(static_cast<Ts &&>(values)...);
}
template <class... Ts> WL_CONSTEXPR tuple<Ts &...> tie(Ts &...places) noexcept { return tuple<Ts &...>(places...); }
template <class... Ts> WL_CONSTEXPR tuple<Ts &&...> forward_as_tuple(Ts &&...values) noexcept {
    return tuple<Ts &&...>(static_cast<Ts &&>(values)...);
}

namespace __detail {
template <class T> using indices_of = std::make_index_sequence<std::tuple_size<std::remove_cvref_t<T>>::value>;

template <class F, class T, size_t... Is> WL_CONSTEXPR decltype(auto) apply(F &&f, T &&t, std::index_sequence<Is...>) {
    using std::get;
    return static_cast<F &&>(f)(get<Is>(static_cast<T &&>(t))...);
}

template <class A, class B, size_t... Is, size_t... Js>
WL_CONSTEXPR auto concatenate(const A &a, const B &b, std::index_sequence<Is...>, std::index_sequence<Js...>) {
    using std::get;
    return std::tuple<std::tuple_element_t<Is, A>..., std::tuple_element_t<Js, B>...>(get<Is>(a)..., get<Js>(b)...);
}

template <class A, class B, size_t... Is> WL_CONSTEXPR bool equal(const A &a, const B &b, std::index_sequence<Is...>) {
    return ((std::get<Is>(a) == std::get<Is>(b)) && ...);
}

template <size_t I, class A, class B> WL_CONSTEXPR bool less_from(const A &a, const B &b) {
    if constexpr (I == std::tuple_size<A>::value)
        return false;
    else
        return std::get<I>(a) < std::get<I>(b) || (!(std::get<I>(b) < std::get<I>(a)) && __detail::less_from<I + 1>(a, b));
}
}

template <class F, class T> WL_CONSTEXPR decltype(auto) apply(F &&f, T &&t) {
    return __detail::apply(static_cast<F &&>(f), static_cast<T &&>(t), __detail::indices_of<T>());
}

WL_CONSTEXPR tuple<> tuple_cat() { return tuple<>(); }
template <class First, class... Rest> WL_CONSTEXPR auto tuple_cat(const First &first, const Rest &...rest) {
    if constexpr (sizeof...(Rest) == 0) {
        return __detail::concatenate(first, tuple<>(), __detail::indices_of<First>(), index_sequence<>());
    } else {
        auto tail = tuple_cat(rest...);
        return __detail::concatenate(first, tail, __detail::indices_of<First>(), __detail::indices_of<decltype(tail)>());
    }
}

template <class... Ts, class... Us> WL_CONSTEXPR bool operator==(const tuple<Ts...> &a, const tuple<Us...> &b) {
    return __detail::equal(a, b, index_sequence_for<Ts...>());
}
template <class... Ts, class... Us> WL_CONSTEXPR bool operator<(const tuple<Ts...> &a, const tuple<Us...> &b) {
    return __detail::less_from<0>(a, b);
}
WL_DERIVED_COMPARISONS(WL_CONSTEXPR, (class... Ts, class... Us), (tuple<Ts...>), (tuple<Us...>))
WL_END
