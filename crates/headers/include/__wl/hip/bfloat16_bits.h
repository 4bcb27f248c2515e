// bfloat16 is the upper half of a float.
#pragma once
#include <__wl/api.h>

namespace __wl {
WL_HOST_DEVICE float bfloat_value(unsigned short bits) { return __builtin_bit_cast(float, (unsigned)bits << 16); }
WL_HOST_DEVICE unsigned short bfloat_bits(float x, bool truncates = false) {
    unsigned bits = __builtin_bit_cast(unsigned, x);
    if (x != x) return bits >> 16 | ((bits & 0xffff) != 0);
    return (bits + (truncates ? 0 : 0x7fff + (bits >> 16 & 1))) >> 16;
}
}  // namespace __wl
