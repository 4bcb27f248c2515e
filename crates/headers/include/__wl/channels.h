// Texels as the user names them (float, uchar4...) and as the registers of an instruction hold them.
#pragma once
#include <type_traits>

namespace __wl {
template <class T, bool Vector = __is_class(T)> struct channel_of { typedef T type; };
template <class T> struct channel_of<T, true> { typedef decltype(T::x) type; };
template <class T> using channel = typename channel_of<T>::type;
template <class T> inline constexpr int channel_count = sizeof(T) / sizeof(channel<T>);

// Integers are narrowed or widened. A float that travels in an integer register keeps its bits.
template <class To, class From> WL_DEVICE To convert_channel(From from) {
    if constexpr (__is_same(To, float) || __is_same(From, float))
        return __builtin_bit_cast(To, from);
    else
        return static_cast<To>(from);
}

// Fills a `To` from the first channels of `from`.
template <class To, class From> WL_DEVICE To convert_channels(From from) {
    typedef channel<To> C;
    static_assert(channel_count<To> != 3, "a texel has 1, 2 or 4 channels");
    if constexpr (!__is_class(From))
        return To{convert_channel<C>(from)};
    else if constexpr (channel_count<To> == 1)
        return To{convert_channel<C>(from.x)};
    else if constexpr (channel_count<To> == 2)
        return To{convert_channel<C>(from.x), convert_channel<C>(from.y)};
    else
        return To{convert_channel<C>(from.x), convert_channel<C>(from.y), convert_channel<C>(from.z), convert_channel<C>(from.w)};
}
}
