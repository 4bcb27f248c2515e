WL_BEGIN
enum float_round_style {
    round_indeterminate = -1,
    round_toward_zero,
    round_to_nearest,
    round_toward_infinity,
    round_toward_neg_infinity
};
enum float_denorm_style { denorm_indeterminate = -1, denorm_absent, denorm_present };
WL_END

#define WL_LIMIT(name, ...) static WL_CONSTEXPR T name() noexcept { return __VA_ARGS__; }

WL_BEGIN
namespace __detail {
// The answers for a type that nobody described. The other two classes hide what differs.
template <class T> struct no_limits {
    static constexpr bool is_specialized = false, is_signed = false, is_integer = false, is_exact = false;
    static constexpr bool is_bounded = false, is_modulo = false, is_iec559 = false;
    static constexpr bool has_infinity = false, has_quiet_NaN = false, has_signaling_NaN = false;
    static constexpr bool has_denorm_loss = false, traps = false, tinyness_before = false;
    static constexpr int radix = 0, digits = 0, digits10 = 0, max_digits10 = 0;
    static constexpr int min_exponent = 0, min_exponent10 = 0, max_exponent = 0, max_exponent10 = 0;
    static constexpr std::float_denorm_style has_denorm = std::denorm_absent;
    static constexpr std::float_round_style round_style = std::round_toward_zero;
    WL_LIMIT(min, T())
    WL_LIMIT(max, T())
    WL_LIMIT(lowest, T())
    WL_LIMIT(epsilon, T())
    WL_LIMIT(round_error, T())
    WL_LIMIT(infinity, T())
    WL_LIMIT(quiet_NaN, T())
    WL_LIMIT(signaling_NaN, T())
    WL_LIMIT(denorm_min, T())
};

template <class T> struct integer_limits : no_limits<T> {
    static constexpr bool is_specialized = true, is_integer = true, is_exact = true, is_bounded = true;
    static constexpr bool is_signed = T(-1) < T(0);
    static constexpr bool is_modulo = !is_signed && !__is_same(T, bool);
    static constexpr int radix = 2;
    static constexpr int digits = __is_same(T, bool) ? 1 : 8 * int(sizeof(T)) - is_signed;
    static constexpr int digits10 = digits * 30103 / 100000;
    WL_LIMIT(max, T(((T(1) << (digits - 1)) - 1) * 2 + 1))
    WL_LIMIT(min, is_signed ? T(-max() - 1) : T(0))
    WL_LIMIT(lowest, min())
};

#define WL_BY_WIDTH(name) (sizeof(T) == 4 ? FLT_##name : DBL_##name)
template <class T> struct float_limits : no_limits<T> {
    static constexpr bool is_specialized = true, is_signed = true, is_bounded = true, is_iec559 = true;
    static constexpr bool has_infinity = true, has_quiet_NaN = true, has_signaling_NaN = true;
    static constexpr int radix = 2, digits = WL_BY_WIDTH(MANT_DIG);
    static constexpr int digits10 = WL_BY_WIDTH(DIG), max_digits10 = WL_BY_WIDTH(DECIMAL_DIG);
    static constexpr int min_exponent = WL_BY_WIDTH(MIN_EXP), min_exponent10 = WL_BY_WIDTH(MIN_10_EXP);
    static constexpr int max_exponent = WL_BY_WIDTH(MAX_EXP), max_exponent10 = WL_BY_WIDTH(MAX_10_EXP);
    static constexpr std::float_denorm_style has_denorm = std::denorm_present;
    static constexpr std::float_round_style round_style = std::round_to_nearest;
    WL_LIMIT(min, T(WL_BY_WIDTH(MIN)))
    WL_LIMIT(max, T(WL_BY_WIDTH(MAX)))
    WL_LIMIT(lowest, -max())
    WL_LIMIT(epsilon, T(WL_BY_WIDTH(EPSILON)))
    WL_LIMIT(round_error, T(0.5))
    WL_LIMIT(infinity, T(__builtin_inff()))
    WL_LIMIT(quiet_NaN, T(__builtin_nanf("")))
    WL_LIMIT(denorm_min, T(WL_BY_WIDTH(TRUE_MIN)))
    static WL_CONSTEXPR T signaling_NaN() noexcept {
        if constexpr (sizeof(T) == 4)
            return __builtin_bit_cast(float, 0x7fa00000u);
        else
            return __builtin_bit_cast(double, 0x7ff4000000000000ull);
    }
};
}

template <class T> struct numeric_limits : __detail::no_limits<T> {};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <class T> struct numeric_limits<volatile T> : numeric_limits<T> {};
template <class T> struct numeric_limits<const volatile T> : numeric_limits<T> {};

#define WL_LIMITS(kind, type) template <> struct numeric_limits<type> : __detail::kind##_limits<type> {};
#define WL_BOTH_SIGNS(type) WL_LIMITS(integer, signed type) WL_LIMITS(integer, unsigned type)
WL_LIMITS(integer, bool)
WL_LIMITS(integer, char)
WL_LIMITS(integer, wchar_t)
WL_LIMITS(integer, char16_t)
WL_LIMITS(integer, char32_t)
WL_BOTH_SIGNS(char)
WL_BOTH_SIGNS(short)
WL_BOTH_SIGNS(int)
WL_BOTH_SIGNS(long)
WL_BOTH_SIGNS(long long)
WL_BOTH_SIGNS(__int128)
WL_LIMITS(float, float)
WL_LIMITS(float, double)
WL_END
