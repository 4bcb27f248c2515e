// What kind of type a type is.

WL_BEGIN
WL_TRANSFORM(remove_const, T)
template <class T> struct remove_const<const T> { typedef T type; };
WL_TRANSFORM(remove_volatile, T)
template <class T> struct remove_volatile<volatile T> { typedef T type; };
// CuTe asks the common traits about tens of thousands of types, so each instantiates as little as it can.
WL_TRANSFORM(remove_cv, T)
template <class T> struct remove_cv<const T> { typedef T type; };
template <class T> struct remove_cv<volatile T> { typedef T type; };
template <class T> struct remove_cv<const volatile T> { typedef T type; };

namespace __detail {
template <class T, bool Arithmetic> struct has_sign { static constexpr bool value = false; };
template <class T> struct has_sign<T, true> { static constexpr bool value = T(-1) < T(0); };
}

WL_RELATION(is_same, __is_same(T, U))
WL_RELATION(is_base_of, __is_base_of(T, U))

WL_PATTERN_TRAIT(is_const, const T)
WL_PATTERN_TRAIT(is_volatile, volatile T)
WL_PATTERN_TRAIT(is_lvalue_reference, T &)
WL_PATTERN_TRAIT(is_rvalue_reference, T &&)
WL_PATTERN_TRAIT(is_array, T[])
template <class T, size_t N> struct is_array<T[N]> : true_type {};

WL_TRAIT(is_void, __is_same(const volatile T, const volatile void))
WL_TRAIT(is_null_pointer, __is_same(remove_cv_t<T>, nullptr_t))
WL_TRAIT(is_integral, __is_integral(T))
WL_TRAIT(is_floating_point, __is_floating_point(T))
WL_TRAIT(is_pointer, __is_pointer(T))
WL_TRAIT(is_enum, __is_enum(T))
WL_TRAIT(is_union, __is_union(T))
WL_TRAIT(is_class, __is_class(T))
WL_TRAIT(is_reference, is_lvalue_reference<T>::value || is_rvalue_reference<T>::value)
// Only functions and references cannot be const.
WL_TRAIT(is_function, !is_const<const T>::value && !is_reference<T>::value)
WL_TRAIT(is_arithmetic, is_integral<T>::value || is_floating_point<T>::value)
WL_TRAIT(is_fundamental, is_arithmetic<T>::value || is_void<T>::value || is_null_pointer<T>::value)
WL_TRAIT(is_compound, !is_fundamental<T>::value)
WL_TRAIT(is_object, is_const<const T>::value && !is_void<T>::value)
WL_TRAIT(is_scalar, is_arithmetic<T>::value || __is_enum(T) || is_pointer<T>::value || is_null_pointer<T>::value)
WL_TRAIT(is_signed, __detail::has_sign<T, is_arithmetic<T>::value>::value)
WL_TRAIT(is_unsigned, is_arithmetic<T>::value && !is_signed<T>::value)

WL_TRAIT(is_abstract, __is_abstract(T))
WL_TRAIT(is_aggregate, __is_aggregate(T))
WL_TRAIT(is_empty, __is_empty(T))
WL_TRAIT(is_final, __is_final(T))
WL_TRAIT(is_pod, __is_pod(T))
WL_TRAIT(is_polymorphic, __is_polymorphic(T))
WL_TRAIT(is_standard_layout, __is_standard_layout(T))
WL_TRAIT(is_trivial, __is_trivial(T))
WL_TRAIT(is_trivially_copyable, __is_trivially_copyable(T))

template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> inline constexpr size_t alignment_of_v = alignof(T);

template <class T> struct rank : integral_constant<size_t, 0> {};
template <class T> struct rank<T[]> : integral_constant<size_t, rank<T>::value + 1> {};
template <class T, size_t N> struct rank<T[N]> : integral_constant<size_t, rank<T>::value + 1> {};
template <class T> inline constexpr size_t rank_v = rank<T>::value;

template <class T, unsigned Axis = 0> struct extent : integral_constant<size_t, 0> {};
template <class T, unsigned Axis>
struct extent<T[], Axis> : integral_constant<size_t, Axis == 0 ? 0 : extent<T, Axis - 1>::value> {};
template <class T, size_t N, unsigned Axis>
struct extent<T[N], Axis> : integral_constant<size_t, Axis == 0 ? N : extent<T, Axis - 1>::value> {};
template <class T, unsigned Axis = 0> inline constexpr size_t extent_v = extent<T, Axis>::value;
WL_END
