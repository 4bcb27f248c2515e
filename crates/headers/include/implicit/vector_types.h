// The vector types, their make_* functions, and dim3.
#pragma once
#include <__wl/api.h>

// The toolkit's libraries put these around their uses of the deprecated vectors.
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END
#define __NV_SILENCE_HOST_DEPRECATION_BEGIN
#define __NV_SILENCE_HOST_DEPRECATION_END

#define WL_VECTOR4(name, T, alignment, where)                 \
    struct where __align__(alignment) name { T x, y, z, w; }; \
    where WL_HOST_DEVICE name make_##name(T x, T y, T z, T w) { return name{x, y, z, w}; }

#define WL_VECTORS(name, T, alignment2, alignment4)                                   \
    struct name##1 { T x; };                                                          \
    struct __align__(alignment2) name##2 { T x, y; };                                 \
    struct name##3 { T x, y, z; };                                                    \
    WL_HOST_DEVICE name##1 make_##name##1(T x) { return name##1{x}; }                 \
    WL_HOST_DEVICE name##2 make_##name##2(T x, T y) { return name##2{x, y}; }         \
    WL_HOST_DEVICE name##3 make_##name##3(T x, T y, T z) { return name##3{x, y, z}; } \
    WL_VECTOR4(name##4, T, alignment4, )

// Four 64-bit elements also come with the alignment in the name.
#define WL_WIDE_VECTORS(name, T)                               \
    WL_VECTORS(name, T, 16, 16)                                \
    WL_VECTOR4(name##4_16a, T, 16, __wl_declared("cuda13.0+")) \
    WL_VECTOR4(name##4_32a, T, 32, __wl_declared("cuda13.0+"))

WL_VECTORS(char, signed char, 2, 4)
WL_VECTORS(uchar, unsigned char, 2, 4)
WL_VECTORS(short, short, 4, 8)
WL_VECTORS(ushort, unsigned short, 4, 8)
WL_VECTORS(int, int, 8, 16)
WL_VECTORS(uint, unsigned int, 8, 16)
WL_VECTORS(float, float, 8, 16)
WL_WIDE_VECTORS(long, long)
WL_WIDE_VECTORS(ulong, unsigned long)
WL_WIDE_VECTORS(longlong, long long)
WL_WIDE_VECTORS(ulonglong, unsigned long long)
WL_WIDE_VECTORS(double, double)

struct dim3 {
    unsigned int x, y, z;

    WL_HOST_DEVICE constexpr dim3(unsigned int vx = 1, unsigned int vy = 1, unsigned int vz = 1)
        : x(vx), y(vy), z(vz) {}
    WL_HOST_DEVICE constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    WL_HOST_DEVICE constexpr operator uint3() const { return uint3{x, y, z}; }
};
