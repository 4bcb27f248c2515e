// <hip/hip_bf16.h> on AMD.
#pragma once
#include <__wl/hip/bfloat16_bits.h>
#include <__wl/hip/float16.h>
#include <__wl/hip/wave.h>

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16((unsigned short)0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16((unsigned short)0x3f80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16((unsigned short)0x7f7f)
#define HIPRT_INF_BF16 __ushort_as_bfloat16((unsigned short)0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16((unsigned short)0x7fff)

#define WL_ONE __hip_bfloat16
#define WL_TWO __hip_bfloat162
#define WL_WIDEN __bfloat162float
#define WL_NARROW __float2bfloat16

struct __align__(2) __hip_bfloat16_raw { unsigned short x; };
struct __align__(4) __hip_bfloat162_raw { unsigned short x, y; };

#define WL_BFLOAT_FROM(T, single)                                                          \
    WL_HOST_DEVICE __hip_bfloat16(T x) : __x(__wl::bfloat_bits(single(x))) {}              \
    WL_HOST_DEVICE __hip_bfloat16 &operator=(T x) { __x = __hip_bfloat16(x).__x; return *this; }
#define WL_BFLOAT_TO(T) WL_HOST_DEVICE operator T() const { return __wl::bfloat_value(__x); }
struct __align__(2) __hip_bfloat16 {
protected:
    unsigned short __x;

public:
    __hip_bfloat16() = default;
    WL_HOST_DEVICE constexpr __hip_bfloat16(const __hip_bfloat16_raw &raw) : __x(raw.x) {}
    WL_HOST_DEVICE operator __hip_bfloat16_raw() const { return {__x}; }
    WL_BFLOAT_FROM(float, ) WL_BFLOAT_FROM(double, __wl::float_to_odd) WL_BFLOAT_FROM(int, __wl::float_to_odd)
    WL_BFLOAT_FROM(unsigned int, __wl::float_to_odd) WL_BFLOAT_FROM(short, ) WL_BFLOAT_FROM(unsigned short, )
    WL_BFLOAT_TO(float) WL_BFLOAT_TO(bool) WL_BFLOAT_TO(char) WL_BFLOAT_TO(signed char)
    WL_BFLOAT_TO(unsigned char) WL_BFLOAT_TO(short) WL_BFLOAT_TO(unsigned short) WL_BFLOAT_TO(int)
    WL_BFLOAT_TO(unsigned int) WL_BFLOAT_TO(long) WL_BFLOAT_TO(unsigned long) WL_BFLOAT_TO(long long)
    WL_BFLOAT_TO(unsigned long long)
};

struct __align__(4) __hip_bfloat162 {
    __hip_bfloat16 x, y;

    __hip_bfloat162() = default;
    WL_HOST_DEVICE __hip_bfloat162(const __hip_bfloat162_raw &raw) : x(__hip_bfloat16_raw{raw.x}), y(__hip_bfloat16_raw{raw.y}) {}
    WL_HOST_DEVICE constexpr __hip_bfloat162(const __hip_bfloat16 &low, const __hip_bfloat16 &high) : x(low), y(high) {}
    WL_HOST_DEVICE operator __hip_bfloat162_raw() const { return __builtin_bit_cast(__hip_bfloat162_raw, *this); }
    WL_HOST_DEVICE operator float2() const { return __bfloat1622float2(*this); }
};

WL_HOST_DEVICE float __bfloat162float(__hip_bfloat16 a) { return a; }
WL_HOST_DEVICE __hip_bfloat16 __float2bfloat16(float a) { return a; }
WL_HOST_DEVICE __hip_bfloat16 __double2bfloat16(double a) { return a; }
WL_HOST_DEVICE int __hisinf(__hip_bfloat16 a) { return isinf((float)a) ? ((float)a < 0 ? -1 : 1) : 0; }
WL_HIP_PACKING(bfloat16)
WL_HIP_FLOAT16_FUNCTIONS
WL_HIP_PAIR(__hmax, __hmax2)
WL_HIP_PAIR(__hmin, __hmin2)
WL_HIP_OPERATORS(, __hip_bfloat16, , __h, __hdiv, __float2bfloat16(1))
WL_HIP_OPERATORS(, __hip_bfloat162, 2, __hb, __h2div, __bfloat162bfloat162(__float2bfloat16(1)))

// HIP 7 has these. As templates, they yield to the functions that projects write for HIP 6.
#define WL_BFLOAT_SHUFFLE(name, Lane, Wanted)                                                 \
    template <class T, typename __wl::only_if<__is_same(T, Wanted), int>::type = 0>           \
    WL_HIP_SHUFFLE(name, Lane, T)
WL_EACH_HIP_SHUFFLE(WL_BFLOAT_SHUFFLE, __hip_bfloat16)
WL_EACH_HIP_SHUFFLE(WL_BFLOAT_SHUFFLE, __hip_bfloat162)

#undef WL_BFLOAT_SHUFFLE
#undef WL_ONE
#undef WL_TWO
#undef WL_WIDEN
#undef WL_NARROW
