// The other four comparisons, from == and <. After the specifier come the template head and the operands' types.
#define WL_COMPARISON(specifier, head, A, B, op, result) \
    template <WL_UNWRAP head> specifier bool operator op(const WL_UNWRAP A &a, const WL_UNWRAP B &b) { return result; }
#define WL_DERIVED_COMPARISONS(specifier, head, A, B) \
    WL_COMPARISON(specifier, head, A, B, !=, !(a == b)) \
    WL_COMPARISON(specifier, head, A, B, >, b < a) \
    WL_COMPARISON(specifier, head, A, B, <=, !(b < a)) \
    WL_COMPARISON(specifier, head, A, B, >=, !(a < b))

WL_BEGIN
// nvcc lets device code call these three, with any flags.
template <class T> WL_HD constexpr remove_reference_t<T> &&move(T &&value) noexcept {
    return static_cast<remove_reference_t<T> &&>(value);
}
template <class T> WL_HD constexpr T &&forward(remove_reference_t<T> &value) noexcept { return static_cast<T &&>(value); }
template <class T> WL_HD constexpr T &&forward(remove_reference_t<T> &&value) noexcept { return static_cast<T &&>(value); }
template <class T> WL_CONSTEXPR const T &as_const(T &value) noexcept { return value; }
template <class T> WL_CONSTEXPR T *addressof(T &value) noexcept { return __builtin_addressof(value); }
template <class T> WL_CONSTEXPR underlying_type_t<T> to_underlying(T value) noexcept {
    return static_cast<underlying_type_t<T>>(value);
}

template <class T, class U = T> WL_CONSTEXPR_20 T exchange(T &place, U &&value) {
    T old = static_cast<T &&>(place);
    place = static_cast<U &&>(value);
    return old;
}

template <class T> WL_CONSTEXPR_20 void swap(T &a, T &b) noexcept {
    T old = static_cast<T &&>(a);
    a = static_cast<T &&>(b);
    b = static_cast<T &&>(old);
}
template <class T, size_t N> WL_CONSTEXPR_20 void swap(T (&a)[N], T (&b)[N]) noexcept {
    for (size_t i = 0; i < N; ++i) swap(a[i], b[i]);
}

template <class T, T... Values> struct integer_sequence {
    typedef T value_type;
    static WL_CONSTEXPR size_t size() noexcept { return sizeof...(Values); }
};
template <size_t... Values> using index_sequence = integer_sequence<size_t, Values...>;
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... Ts> using index_sequence_for = make_index_sequence<sizeof...(Ts)>;

template <class T> struct tuple_size;

namespace __detail {
// A const struct must not look like a tuple to a structured binding.
template <class T, class = void> struct size_if_tuple {};
template <class T>
struct size_if_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>>
    : std::integral_constant<size_t, std::tuple_size<T>::value> {};
}

template <class T> struct tuple_size<const T> : __detail::size_if_tuple<T> {};
template <class T> inline constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t I, class T> struct tuple_element;
template <size_t I, class T> struct tuple_element<I, const T> { typedef const typename tuple_element<I, T>::type type; };
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;

template <class A, class B> struct pair {
    typedef A first_type;
    typedef B second_type;
    A first;
    B second;

    WL_CONSTEXPR pair() : first(), second() {}
    WL_CONSTEXPR pair(const A &a, const B &b) : first(a), second(b) {}
    template <class X, class Y, enable_if_t<__is_constructible(A, X) && __is_constructible(B, Y), int> = 0>
    WL_CONSTEXPR pair(X &&a, Y &&b) : first(static_cast<X &&>(a)), second(static_cast<Y &&>(b)) {}
    template <class X, class Y> WL_CONSTEXPR pair(const pair<X, Y> &other) : first(other.first), second(other.second) {}
    WL_PAIR_ASSIGNMENT
};
template <class A, class B> pair(A, B) -> pair<A, B>;

template <class A, class B> WL_CONSTEXPR pair<decay_t<A>, decay_t<B>> make_pair(A &&a, B &&b) {
    return pair<decay_t<A>, decay_t<B>>(static_cast<A &&>(a), static_cast<B &&>(b));
}

template <class A, class B> WL_CONSTEXPR bool operator==(const pair<A, B> &a, const pair<A, B> &b) {
    return a.first == b.first && a.second == b.second;
}
template <class A, class B> WL_CONSTEXPR bool operator<(const pair<A, B> &a, const pair<A, B> &b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
}
WL_DERIVED_COMPARISONS(WL_CONSTEXPR, (class A, class B), (pair<A, B>), (pair<A, B>))

template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t I, class A, class B> struct tuple_element<I, pair<A, B>> : conditional<I == 0, A, B> {};

#define WL_PAIR_GET(cv, ref) \
    template <size_t I, class A, class B> WL_CONSTEXPR cv conditional_t<I == 0, A, B> ref get(cv pair<A, B> ref p) noexcept { \
        if constexpr (I == 0) return static_cast<cv A ref>(p.first); \
        else return static_cast<cv B ref>(p.second); \
    }
WL_PAIR_GET(, &)
WL_PAIR_GET(const, &)
WL_PAIR_GET(, &&)
WL_END
