// What can be done with a type. Device code never throws, so the nothrow traits are left out.

WL_BEGIN
namespace __detail {
template <class F, class... Args> using call_result = decltype(std::declval<F>()(std::declval<Args>()...));

template <class Void, class F, class... Args> struct invocation {};
template <class F, class... Args> struct invocation<std::void_t<call_result<F, Args...>>, F, Args...> {
    typedef call_result<F, Args...> type;
};

template <class Result, class Invocation, class = void> struct invocable : std::false_type {};
template <class Result, class Invocation>
struct invocable<Result, Invocation, std::void_t<typename Invocation::type>>
    : std::bool_constant<std::is_void<Result>::value || __is_convertible(typename Invocation::type, Result)> {};

template <class T, class = void> struct destructible : std::is_reference<T> {};
template <class T> struct destructible<T, std::void_t<decltype(std::declval<T &>().~T())>> : std::true_type {};
}

WL_RELATION(is_convertible, __is_convertible(T, U))
WL_RELATION(is_assignable, __is_assignable(T, U))
WL_RELATION(is_trivially_assignable, __is_trivially_assignable(T, U))
WL_TRAIT(is_destructible, __detail::destructible<remove_all_extents_t<T>>::value)
WL_TRAIT(is_trivially_destructible, __is_trivially_destructible(T))

#define WL_SPECIAL_MEMBER_TRAITS(is) \
    template <class T, class... Args> \
    struct is##_constructible : integral_constant<bool, __##is##_constructible(T, Args...)> {}; \
    template <class T, class... Args> inline constexpr bool is##_constructible_v = __##is##_constructible(T, Args...); \
    WL_TRAIT(is##_default_constructible, __##is##_constructible(T)) \
    WL_TRAIT(is##_copy_constructible, __##is##_constructible(T, add_lvalue_reference_t<const T>)) \
    WL_TRAIT(is##_move_constructible, __##is##_constructible(T, add_rvalue_reference_t<T>)) \
    WL_TRAIT(is##_copy_assignable, __##is##_assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>)) \
    WL_TRAIT(is##_move_assignable, __##is##_assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>))
WL_SPECIAL_MEMBER_TRAITS(is)
WL_SPECIAL_MEMBER_TRAITS(is_trivially)

template <class F, class... Args> struct invoke_result : __detail::invocation<void, F, Args...> {};
template <class F, class... Args> using invoke_result_t = typename invoke_result<F, Args...>::type;

template <class Call> struct result_of;
template <class F, class... Args> struct result_of<F(Args...)> : invoke_result<F, Args...> {};
template <class Call> using result_of_t = typename result_of<Call>::type;

template <class Result, class F, class... Args>
struct is_invocable_r : __detail::invocable<Result, invoke_result<F, Args...>> {};
template <class Result, class F, class... Args>
inline constexpr bool is_invocable_r_v = is_invocable_r<Result, F, Args...>::value;
template <class F, class... Args> struct is_invocable : is_invocable_r<void, F, Args...> {};
template <class F, class... Args> inline constexpr bool is_invocable_v = is_invocable<F, Args...>::value;
WL_END
