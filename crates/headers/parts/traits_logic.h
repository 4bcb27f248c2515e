// Constants as types, and choices between types.

WL_BEGIN
template <class T, T Value> struct integral_constant {
    static constexpr T value = Value;
    typedef T value_type;
    typedef integral_constant type;
    WL_CONSTEXPR operator T() const noexcept { return Value; }
    WL_CONSTEXPR T operator()() const noexcept { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;

template <bool Condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;

template <bool Condition, class Then, class Else> struct conditional { typedef Then type; };
template <class Then, class Else> struct conditional<false, Then, Else> { typedef Else type; };
template <bool Condition, class Then, class Else> using conditional_t = typename conditional<Condition, Then, Else>::type;

template <class T> struct type_identity { typedef T type; };
template <class T> using type_identity_t = typename type_identity<T>::type;

namespace __detail {
template <class... Ts> struct always_void { typedef void type; };
}

template <class... Ts> using void_t = typename __detail::always_void<Ts...>::type;

template <class... Bs> struct conjunction : true_type {};
template <class B> struct conjunction<B> : B {};
template <class B, class Next, class... Rest>
struct conjunction<B, Next, Rest...> : conditional<bool(B::value), conjunction<Next, Rest...>, B>::type {};
template <class... Bs> inline constexpr bool conjunction_v = conjunction<Bs...>::value;

template <class... Bs> struct disjunction : false_type {};
template <class B> struct disjunction<B> : B {};
template <class B, class Next, class... Rest>
struct disjunction<B, Next, Rest...> : conditional<bool(B::value), B, disjunction<Next, Rest...>>::type {};
template <class... Bs> inline constexpr bool disjunction_v = disjunction<Bs...>::value;

template <class B> struct negation : integral_constant<bool, !bool(B::value)> {};
template <class B> inline constexpr bool negation_v = !bool(B::value);

WL_CONSTEXPR bool is_constant_evaluated() noexcept { return __builtin_is_constant_evaluated(); }
WL_END

// A trait and its `_v` form, from an expression in T, or in T and U.
#define WL_TRAIT(name, ...) \
    template <class T> struct name : integral_constant<bool, (__VA_ARGS__)> {}; \
    template <class T> inline constexpr bool name##_v = name<T>::value;
#define WL_RELATION(name, ...) \
    template <class T, class U> struct name : integral_constant<bool, (__VA_ARGS__)> {}; \
    template <class T, class U> inline constexpr bool name##_v = (__VA_ARGS__);

// A trait that holds for one pattern in T.
#define WL_PATTERN_TRAIT(name, pattern) \
    WL_TRAIT(name, false) \
    template <class T> struct name<pattern> : true_type {};

// A transformation and its `_t` form, from a type in T.
#define WL_TRANSFORM(name, ...) \
    template <class T> struct name { using type = __VA_ARGS__; }; \
    template <class T> using name##_t = typename name<T>::type;
