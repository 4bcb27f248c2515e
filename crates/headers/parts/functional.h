#define WL_BINARY_FUNCTOR(name, Result, op) \
    template <class T = void> struct name { \
        WL_CONSTEXPR Result operator()(const T &a, const T &b) const { return a op b; } \
    }; \
    template <> struct name<void> { \
        template <class A, class B> WL_CONSTEXPR auto operator()(const A &a, const B &b) const { return a op b; } \
    };
#define WL_UNARY_FUNCTOR(name, Result, op) \
    template <class T = void> struct name { \
        WL_CONSTEXPR Result operator()(const T &a) const { return op a; } \
    }; \
    template <> struct name<void> { \
        template <class A> WL_CONSTEXPR auto operator()(const A &a) const { return op a; } \
    };

WL_BEGIN
WL_BINARY_FUNCTOR(plus, T, +)
WL_BINARY_FUNCTOR(minus, T, -)
WL_BINARY_FUNCTOR(multiplies, T, *)
WL_BINARY_FUNCTOR(divides, T, /)
WL_BINARY_FUNCTOR(modulus, T, %)
WL_BINARY_FUNCTOR(bit_and, T, &)
WL_BINARY_FUNCTOR(bit_or, T, |)
WL_BINARY_FUNCTOR(bit_xor, T, ^)
WL_BINARY_FUNCTOR(equal_to, bool, ==)
WL_BINARY_FUNCTOR(not_equal_to, bool, !=)
WL_BINARY_FUNCTOR(less, bool, <)
WL_BINARY_FUNCTOR(less_equal, bool, <=)
WL_BINARY_FUNCTOR(greater, bool, >)
WL_BINARY_FUNCTOR(greater_equal, bool, >=)
WL_BINARY_FUNCTOR(logical_and, bool, &&)
WL_BINARY_FUNCTOR(logical_or, bool, ||)
WL_UNARY_FUNCTOR(negate, T, -)
WL_UNARY_FUNCTOR(bit_not, T, ~)
WL_UNARY_FUNCTOR(logical_not, bool, !)

struct identity {
    template <class T> WL_CONSTEXPR T &&operator()(T &&value) const noexcept { return static_cast<T &&>(value); }
};

template <class F, class... Args> WL_CONSTEXPR_20 invoke_result_t<F, Args...> invoke(F &&f, Args &&...args) {
    return static_cast<F &&>(f)(static_cast<Args &&>(args)...);
}
WL_END
