// <hip/hip_fp8.h> on AMD. The formats of the Open Compute Project are CUDA's. Those that end in `fnuz` have a
// larger bias, no infinity and no negative zero, whose bits are their NaN.
#pragma once
#include <__wl/hip/bfloat16.h>
#include <__wl/hip/half.h>

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned int __hip_fp8x4_storage_t;

namespace __wl {
struct float8_format {
    bool is_fnuz, has_infinity;
    int fraction_bits, bias;
    unsigned largest;

    WL_HOST_DEVICE float8_format(__hip_fp8_interpretation_t kind)
        : is_fnuz(kind >= __HIP_E4M3_FNUZ), has_infinity(kind == __HIP_E5M2), fraction_bits(kind & 1 ? 2 : 3),
          bias((kind & 1 ? 15 : 7) + is_fnuz), largest(is_fnuz ? 0x7f : has_infinity ? 0x7b : 0x7e) {}

    WL_HOST_DEVICE float decode(unsigned bits) const {
        unsigned size = bits & 0x7f, exponent = size >> fraction_bits, one = 1u << fraction_bits;
        if (is_fnuz ? bits == 0x80 : size > largest + has_infinity) return __builtin_nanf("");
        float x = size > largest ? __builtin_inff()
                                 : ldexpf(size % one + (exponent ? one : 0), (exponent ? exponent : 1) - bias - fraction_bits);
        return bits & 0x80 ? -x : x;
    }

    WL_HOST_DEVICE unsigned char encode(double x, __hip_saturation_t saturation) const {
        unsigned sign = signbit(x) ? 0x80 : 0, not_a_number = is_fnuz ? 0x80 : sign | 0x7f;
        unsigned beyond = has_infinity ? sign | (largest + 1) : not_a_number;
        if (!isfinite(x)) return x != x ? not_a_number : beyond;
        int exponent = x == 0 || ilogb(x) < 1 - bias ? 1 - bias : ilogb(x);
        unsigned size = ((exponent + bias - 1) << fraction_bits) + (unsigned)rint(ldexp(fabs(x), fraction_bits - exponent));
        if (size > largest) return saturation == __HIP_SATFINITE ? sign | largest : beyond;
        return size == 0 && is_fnuz ? 0 : sign | size;
    }
};
}  // namespace __wl

#define WL_HOW __hip_saturation_t saturation, __hip_fp8_interpretation_t kind
#define WL_TO_FLOAT8(one, T, value, two, Two, low, high)                                                        \
    WL_HOST_DEVICE __hip_fp8_storage_t __hip_cvt_##one##_to_fp8(T a, WL_HOW) {                                  \
        return __wl::float8_format(kind).encode(value, saturation);                                             \
    }                                                                                                           \
    WL_HOST_DEVICE __hip_fp8x2_storage_t __hip_cvt_##two##_to_fp8x2(Two a, WL_HOW) {                            \
        return __hip_cvt_##one##_to_fp8(low, saturation, kind) | __hip_cvt_##one##_to_fp8(high, saturation, kind) << 8; \
    }
WL_TO_FLOAT8(float, float, a, float2, float2, a.x, a.y)
WL_TO_FLOAT8(double, double, a, double2, double2, a.x, a.y)
WL_TO_FLOAT8(halfraw, __half_raw, a.data, halfraw2, __half2_raw, a.x, a.y)
WL_TO_FLOAT8(bfloat16raw, __hip_bfloat16_raw, __wl::bfloat_value(a.x), bfloat16raw2, __hip_bfloat162_raw,
             __hip_bfloat16_raw{a.x}, __hip_bfloat16_raw{a.y})
WL_HOST_DEVICE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t a, __hip_fp8_interpretation_t kind) {
    return __float2half(__wl::float8_format(kind).decode(a));
}
WL_HOST_DEVICE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t a, __hip_fp8_interpretation_t kind) {
    return __half2(__hip_cvt_fp8_to_halfraw(a, kind), __hip_cvt_fp8_to_halfraw(a >> 8, kind));
}

// A GPU that converts one family in hardware has the other's classes for host code only.
#define WL_ENCODE(value, shift) (unsigned)__hip_cvt_double_to_fp8(value, __HIP_SATFINITE, __default_interpret) << shift
#define WL_DECODE(shift) __wl::float8_format(__default_interpret).decode(__x >> shift & 0xff)
#define WL_FLOAT8_FROM(where, Class, T, value) where WL_HOST_DEVICE Class(T a) : __x(WL_ENCODE(value, 0)) {}
#define WL_FLOAT8_TO(where, T) where WL_HOST_DEVICE operator T() const { return T(WL_DECODE(0)); }
#define WL_FLOAT8_PAIR(where, Class, T, widen) \
    where WL_HOST_DEVICE Class(T a) : __x(WL_ENCODE(widen(a.x), 0) | WL_ENCODE(widen(a.y), 8)) {}
#define WL_FLOAT8_FOUR(widen, a, b, c, d) \
    __x(WL_ENCODE(widen(a), 0) | WL_ENCODE(widen(b), 8) | WL_ENCODE(widen(c), 16) | WL_ENCODE(widen(d), 24)) {}
#define WL_FLOAT8_HEAD(Class, Storage, kind)                                        \
    struct Class {                                                                  \
        Storage __x;                                                                \
        static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE; \
        static constexpr __hip_fp8_interpretation_t __default_interpret = kind;     \
        Class() = default;
#define WL_FLOAT8_CLASSES(One, Two, Four, kind, where)                                                           \
    WL_FLOAT8_HEAD(One, __hip_fp8_storage_t, kind)                                                               \
        WL_FLOAT8_FROM(where, One, float, a) WL_FLOAT8_FROM(where, One, double, a)                               \
        WL_FLOAT8_FROM(where, One, short, a) WL_FLOAT8_FROM(where, One, unsigned short, a)                       \
        WL_FLOAT8_FROM(where, One, int, a) WL_FLOAT8_FROM(where, One, unsigned int, a)                           \
        WL_FLOAT8_FROM(where, One, long, a) WL_FLOAT8_FROM(where, One, unsigned long, a)                         \
        WL_FLOAT8_FROM(where, One, __half, __half2float(a)) WL_FLOAT8_FROM(where, One, __hip_bfloat16, float(a)) \
        where WL_HOST_DEVICE operator __half() const { return __float2half(WL_DECODE(0)); }                      \
        WL_FLOAT8_TO(where, __hip_bfloat16) WL_FLOAT8_TO(where, float) WL_FLOAT8_TO(where, double)               \
        WL_FLOAT8_TO(where, bool)                                                                                \
        WL_FLOAT8_WHOLE(where, char) WL_FLOAT8_WHOLE(where, signed char) WL_FLOAT8_WHOLE(where, unsigned char)   \
        WL_FLOAT8_WHOLE(where, short) WL_FLOAT8_WHOLE(where, unsigned short) WL_FLOAT8_WHOLE(where, int)         \
        WL_FLOAT8_WHOLE(where, unsigned int) WL_FLOAT8_WHOLE(where, long) WL_FLOAT8_WHOLE(where, unsigned long)  \
        WL_FLOAT8_WHOLE(where, long long) WL_FLOAT8_WHOLE(where, unsigned long long)                             \
    };                                                                                                           \
    WL_FLOAT8_HEAD(Two, __hip_fp8x2_storage_t, kind)                                                             \
        WL_FLOAT8_PAIR(where, Two, float2, ) WL_FLOAT8_PAIR(where, Two, double2, )                               \
        WL_FLOAT8_PAIR(where, Two, __half2, __half2float) WL_FLOAT8_PAIR(where, Two, __hip_bfloat162, float)     \
        where WL_HOST_DEVICE operator float2() const { return float2(WL_DECODE(0), WL_DECODE(8)); }              \
        where WL_HOST_DEVICE operator __half2() const { return __floats2half2_rn(WL_DECODE(0), WL_DECODE(8)); }  \
    };                                                                                                           \
    WL_FLOAT8_HEAD(Four, __hip_fp8x4_storage_t, kind)                                                            \
        where WL_HOST_DEVICE Four(float4 a) : WL_FLOAT8_FOUR(, a.x, a.y, a.z, a.w)                               \
        where WL_HOST_DEVICE Four(double4 a) : WL_FLOAT8_FOUR(, a.x, a.y, a.z, a.w)                              \
        where WL_HOST_DEVICE Four(__half2 a, __half2 b) : WL_FLOAT8_FOUR(__half2float, a.x, a.y, b.x, b.y)       \
        where WL_HOST_DEVICE Four(__hip_bfloat162 a, __hip_bfloat162 b) : WL_FLOAT8_FOUR(float, a.x, a.y, b.x, b.y) \
        where WL_HOST_DEVICE operator float4() const { return float4(WL_DECODE(0), WL_DECODE(8), WL_DECODE(16), WL_DECODE(24)); } \
    };
// `compile` lacks the conversions to integers, which saturate.
#define WL_FLOAT8_WHOLE(where, T) where __host__ __device__ operator T() const;
#define WL_FLOAT8(name, kind, where) WL_FLOAT8_CLASSES(__hip_fp8_##name, __hip_fp8x2_##name, __hip_fp8x4_##name, kind, where)
WL_FLOAT8(e4m3, __HIP_E4M3, __wl_declared("amd & !gfx940..gfx942"))
WL_FLOAT8(e5m2, __HIP_E5M2, __wl_declared("amd & !gfx940..gfx942"))
WL_FLOAT8(e4m3_fnuz, __HIP_E4M3_FNUZ, __wl_declared("amd & !gfx1200..gfx1201"))
WL_FLOAT8(e5m2_fnuz, __HIP_E5M2_FNUZ, __wl_declared("amd & !gfx1200..gfx1201"))
