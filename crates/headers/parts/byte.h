WL_BEGIN
enum class byte : unsigned char {};

template <class T> WL_CONSTEXPR T to_integer(byte b) noexcept { return static_cast<T>(b); }
WL_CONSTEXPR byte operator~(byte b) noexcept { return byte(static_cast<unsigned char>(~unsigned(b))); }

#define WL_BYTE_OPERATOR(op, assign) \
    WL_CONSTEXPR byte operator op(byte a, byte b) noexcept { return byte(unsigned(a) op unsigned(b)); } \
    WL_CONSTEXPR byte &operator assign(byte &a, byte b) noexcept { return a = a op b; }
WL_BYTE_OPERATOR(&, &=)
WL_BYTE_OPERATOR(|, |=)
WL_BYTE_OPERATOR(^, ^=)

#define WL_BYTE_SHIFT(op, assign) \
    template <class T> WL_CONSTEXPR byte operator op(byte a, T count) noexcept { \
        return byte(static_cast<unsigned char>(unsigned(a) op count)); \
    } \
    template <class T> WL_CONSTEXPR byte &operator assign(byte &a, T count) noexcept { return a = a op count; }
WL_BYTE_SHIFT(<<, <<=)
WL_BYTE_SHIFT(>>, >>=)
WL_END
