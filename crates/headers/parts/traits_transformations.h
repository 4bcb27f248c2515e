// Types made from other types.

WL_BEGIN
namespace __detail {
// void has no references.
template <class T, bool Void = std::is_void<T>::value> struct references {
    typedef T &lvalue;
    typedef T &&rvalue;
};
template <class T> struct references<T, true> {
    typedef T lvalue;
    typedef T rvalue;
};

// The signed and the unsigned integer of T's size. long long keeps its name, although long is as wide.
#define WL_SIGN_PAIR(type) { typedef signed type with_sign; typedef unsigned type without_sign; };
template <size_t Size, bool LongLong> struct sized_integer;
template <> struct sized_integer<1, false> WL_SIGN_PAIR(char)
template <> struct sized_integer<2, false> WL_SIGN_PAIR(short)
template <> struct sized_integer<4, false> WL_SIGN_PAIR(int)
template <> struct sized_integer<8, false> WL_SIGN_PAIR(long)
template <> struct sized_integer<8, true> WL_SIGN_PAIR(long long)
template <> struct sized_integer<16, false> WL_SIGN_PAIR(__int128)
template <class T>
using integer_like = sized_integer<sizeof(T), __is_same(const volatile T, const volatile long long) ||
                                                  __is_same(const volatile T, const volatile unsigned long long)>;

template <class From, class To> using copy_const = std::conditional_t<std::is_const<From>::value, const To, To>;
template <class From, class To>
using copy_cv = copy_const<From, std::conditional_t<std::is_volatile<From>::value, volatile To, To>>;

template <class T, class Bare> struct pointee { typedef T type; };
template <class T, class U> struct pointee<T, U *> { typedef U type; };

template <class T, bool Enum = __is_enum(T)> struct underlying {};
template <class T> struct underlying<T, true> { typedef __underlying_type(T) type; };
}

WL_TRANSFORM(remove_reference, T)
template <class T> struct remove_reference<T &> { typedef T type; };
template <class T> struct remove_reference<T &&> { typedef T type; };
WL_TRANSFORM(remove_cvref, remove_cv_t<T>)
template <class T> struct remove_cvref<T &> { typedef remove_cv_t<T> type; };
template <class T> struct remove_cvref<T &&> { typedef remove_cv_t<T> type; };
WL_TRANSFORM(remove_pointer, typename __detail::pointee<T, remove_cv_t<T>>::type)

WL_TRANSFORM(remove_extent, T)
template <class T> struct remove_extent<T[]> { typedef T type; };
template <class T, size_t N> struct remove_extent<T[N]> { typedef T type; };
WL_TRANSFORM(remove_all_extents, T)
template <class T> struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t N> struct remove_all_extents<T[N]> : remove_all_extents<T> {};

WL_TRANSFORM(add_const, const T)
WL_TRANSFORM(add_volatile, volatile T)
WL_TRANSFORM(add_cv, const volatile T)
WL_TRANSFORM(add_pointer, remove_reference_t<T> *)
WL_TRANSFORM(add_lvalue_reference, typename __detail::references<T>::lvalue)
WL_TRANSFORM(add_rvalue_reference, typename __detail::references<T>::rvalue)

WL_TRANSFORM(make_signed, __detail::copy_cv<T, typename __detail::integer_like<T>::with_sign>)
WL_TRANSFORM(make_unsigned, __detail::copy_cv<T, typename __detail::integer_like<T>::without_sign>)

template <class T> struct underlying_type : __detail::underlying<T> {};
template <class T> using underlying_type_t = typename underlying_type<T>::type;

template <class T> WL_HD typename __detail::references<T>::rvalue declval() noexcept;

namespace __detail {
template <class T, bool Array = std::is_array<T>::value, bool Function = std::is_function<T>::value> struct decayed {
    typedef std::remove_cv_t<T> type;
};
template <class T> struct decayed<T, true, false> { typedef std::remove_extent_t<T> *type; };
template <class T> struct decayed<T, false, true> { typedef T *type; };
}

WL_TRANSFORM(decay, typename __detail::decayed<remove_reference_t<T>>::type)

template <class... Ts> struct common_type {};
template <class... Ts> using common_type_t = typename common_type<Ts...>::type;

namespace __detail {
template <class A, class B> using either = decltype(false ? std::declval<A>() : std::declval<B>());
template <class A, class B, class = void> struct common_of_two {};
template <class A, class B> struct common_of_two<A, B, std::void_t<either<A, B>>> : std::decay<either<A, B>> {};

template <class Void, class A, class B, class... Rest> struct common_of_many {};
template <class A, class B, class... Rest>
struct common_of_many<std::void_t<std::common_type_t<A, B>>, A, B, Rest...>
    : std::common_type<std::common_type_t<A, B>, Rest...> {};
}

template <class T> struct common_type<T> : common_type<T, T> {};
// Going through the decayed types finds a user's specialisation.
template <class A, class B>
struct common_type<A, B> : conditional_t<__is_same(A, decay_t<A>) && __is_same(B, decay_t<B>), __detail::common_of_two<A, B>,
                                         common_type<decay_t<A>, decay_t<B>>> {};
template <class A, class B, class C, class... Rest>
struct common_type<A, B, C, Rest...> : __detail::common_of_many<void, A, B, C, Rest...> {};

template <size_t Size, size_t Alignment = alignof(max_align_t)> struct aligned_storage {
    struct type {
        alignas(Alignment) unsigned char bytes[Size];
    };
};
template <size_t Size, size_t Alignment = alignof(max_align_t)>
using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;
WL_END
