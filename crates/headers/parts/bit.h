// Bit counting on unsigned integers of up to 64 bits.

#define WL_BITS (8 * int(sizeof(T)))

WL_BEGIN
enum class endian { little = 1234, big = 4321, native = little };

template <class To, class From> WL_CONSTEXPR To bit_cast(const From &from) noexcept { return __builtin_bit_cast(To, from); }

template <class T> WL_CONSTEXPR int popcount(T x) noexcept {
    return sizeof(T) > 4 ? __builtin_popcountll(x) : __builtin_popcount(unsigned(x));
}
template <class T> WL_CONSTEXPR int countl_zero(T x) noexcept {
    return x == 0 ? WL_BITS : sizeof(T) > 4 ? __builtin_clzll(x) : __builtin_clz(unsigned(x)) - (32 - WL_BITS);
}
template <class T> WL_CONSTEXPR int countr_zero(T x) noexcept {
    return x == 0 ? WL_BITS : sizeof(T) > 4 ? __builtin_ctzll(x) : __builtin_ctz(unsigned(x));
}
template <class T> WL_CONSTEXPR int countl_one(T x) noexcept { return std::countl_zero(T(~x)); }
template <class T> WL_CONSTEXPR int countr_one(T x) noexcept { return std::countr_zero(T(~x)); }

template <class T> WL_CONSTEXPR bool has_single_bit(T x) noexcept { return x != 0 && (x & (x - 1)) == 0; }
template <class T> WL_CONSTEXPR int bit_width(T x) noexcept { return WL_BITS - std::countl_zero(x); }
template <class T> WL_CONSTEXPR T bit_floor(T x) noexcept { return x == 0 ? T(0) : T(T(1) << (std::bit_width(x) - 1)); }
template <class T> WL_CONSTEXPR T bit_ceil(T x) noexcept { return x <= 1 ? T(1) : T(T(1) << std::bit_width(T(x - 1))); }

template <class T> WL_CONSTEXPR T rotl(T x, int count) noexcept {
    return T(x << (unsigned(count) % WL_BITS) | x >> (-unsigned(count) % WL_BITS));
}
template <class T> WL_CONSTEXPR T rotr(T x, int count) noexcept {
    return T(x >> (unsigned(count) % WL_BITS) | x << (-unsigned(count) % WL_BITS));
}
WL_END
