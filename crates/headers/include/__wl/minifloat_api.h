// The classes and conversion functions that cuda_fp8.h, cuda_fp6.h and cuda_fp4.h have in common.
//
// `F` is a format's namespace and `where` says where a class is declared. `converts` and
// `converts_back` are the attributes with which a user hides constructors and conversion operators.
#pragma once
#include <__wl/minifloat.h>
#include <cuda_bf16.h>

// Every source goes through a float that rounds like the source itself.
namespace __wl {
WL_HOST_DEVICE float odd_float(float x) { return x; }
WL_HOST_DEVICE float odd_float(long x) { return odd_float((long long)x); }
WL_HOST_DEVICE float odd_float(unsigned long x) { return odd_float((unsigned long long)x); }
WL_HOST_DEVICE float odd_float(__half x) { return __half2float(x); }
WL_HOST_DEVICE float odd_float(__nv_bfloat16 x) { return __bfloat162float(x); }
WL_HOST_DEVICE float odd_float(__half_raw x) { return f16::to_float(x.x); }
WL_HOST_DEVICE float odd_float(__nv_bfloat16_raw x) { return bf16::to_float(x.x); }

WL_HOST_DEVICE float2 odd_floats(float2 v) { return v; }
WL_HOST_DEVICE float2 odd_floats(double2 v) { return float2{odd_float(v.x), odd_float(v.y)}; }
WL_HOST_DEVICE float2 odd_floats(__half2_raw v) { return float2{f16::to_float(v.x), f16::to_float(v.y)}; }
WL_HOST_DEVICE float2 odd_floats(__nv_bfloat162_raw v) { return float2{bf16::to_float(v.x), bf16::to_float(v.y)}; }
}  // namespace __wl

#define WL_MINI_FROM(Class, F, T, where) \
    where WL_HOST_DEVICE explicit Class(const T x) : __x(F::encode(__wl::odd_float(x))) {}
#define WL_MINI_TO(T, where, value) where WL_HOST_DEVICE explicit operator T() const { return value; }
#define WL_MINI_TO_INTEGER(T, F, name, where) \
    WL_MINI_TO(T, where, __wl::bf16::to_##name(__wl::bf16::from_float_rz(F::decode(__x))))
#define WL_MINI_INTEGER(T, name, type, c, Class, F, converts, converts_back) \
    WL_MINI_FROM(Class, F, T, converts)                                      \
    WL_MINI_TO_INTEGER(T, F, name##_rz, converts_back)

#define WL_MINI_SCALAR(Class, F, where, converts, converts_back)                                  \
    struct where __align__(1) Class {                                                             \
        unsigned char __x;                                                                        \
                                                                                                  \
        Class() = default;                                                                        \
        WL_MINI_FROM(Class, F, __half, converts)                                                  \
        WL_MINI_FROM(Class, F, __nv_bfloat16, converts)                                           \
        WL_MINI_FROM(Class, F, float, converts)                                                   \
        WL_MINI_FROM(Class, F, double, converts)                                                  \
        WL_MINI_FROM(Class, F, long, converts WL_FROM_12_2)                                       \
        WL_MINI_FROM(Class, F, unsigned long, converts WL_FROM_12_2)                              \
        WL_EACH_INTEGER(WL_MINI_INTEGER, Class, F, converts, converts_back)                       \
        WL_MINI_TO(__half, converts_back, __builtin_bit_cast(__half, __wl::low(F::decode2(__x)))) \
        WL_MINI_TO(__nv_bfloat16, converts_back, __float2bfloat16_rz(F::decode(__x)))             \
        WL_MINI_TO(float, converts_back, F::decode(__x))                                          \
        WL_MINI_TO(double, converts_back, F::decode(__x))                                         \
        WL_MINI_TO(bool, converts_back, __wl::magnitude_bits(F::decode(__x)) != 0)                \
        WL_MINI_TO_INTEGER(signed char, F, char, converts_back)                                   \
        WL_MINI_TO_INTEGER(unsigned char, F, uchar, converts_back)                                \
        WL_MINI_TO_INTEGER(char, F, char, converts_back WL_FROM_12_2)                             \
        WL_MINI_TO_INTEGER(long, F, ll_rz, converts_back WL_FROM_12_2)                            \
        WL_MINI_TO_INTEGER(unsigned long, F, ull_rz, converts_back WL_FROM_12_2)                  \
    };

#define WL_ENCODE_TWO(F, x, y) F::encode2(__wl::odd_float(x), __wl::odd_float(y))
#define WL_MINI_PAIR_FROM(Class, F, T, where) \
    where WL_HOST_DEVICE explicit Class(const T v) : __x(WL_ENCODE_TWO(F, v.x, v.y)) {}

#define WL_MINI_PAIR(Class, F, Storage, where, where_bfloat, converts, converts_back)              \
    struct where __align__(sizeof(Storage)) Class {                                                \
        Storage __x;                                                                               \
                                                                                                   \
        Class() = default;                                                                         \
        WL_MINI_PAIR_FROM(Class, F, __half2, converts)                                             \
        WL_MINI_PAIR_FROM(Class, F, __nv_bfloat162, converts)                                      \
        WL_MINI_PAIR_FROM(Class, F, float2, converts)                                              \
        WL_MINI_PAIR_FROM(Class, F, double2, converts)                                             \
        WL_MINI_TO(__half2, converts_back, __builtin_bit_cast(__half2, F::decode2(__x)))           \
        WL_MINI_TO(float2, converts_back, make_float2(F::decode(__x), F::decode(__x >> F::width))) \
        WL_MINI_TO(__nv_bfloat162, converts_back where_bfloat,                                     \
                   __floats2bfloat162_rn(F::decode(__x), F::decode(__x >> F::width)))              \
    };

#define WL_ENCODE_FOUR(F, x, y, z, w) WL_ENCODE_TWO(F, x, y) | WL_ENCODE_TWO(F, z, w) << 2 * F::width
#define WL_MINI_QUAD_FROM(Class, F, T, where) \
    where WL_HOST_DEVICE explicit Class(const T v) : __x(WL_ENCODE_FOUR(F, v.x, v.y, v.z, v.w)) {}
#define WL_MINI_QUAD_FROM_PAIRS(Class, F, T, where)                \
    where WL_HOST_DEVICE explicit Class(const T low, const T high) \
        : __x(WL_ENCODE_FOUR(F, low.x, low.y, high.x, high.y)) {}

#define WL_MINI_QUAD(Class, F, Storage, where, converts, converts_back)                                    \
    struct where __align__(sizeof(Storage)) Class {                                                        \
        Storage __x;                                                                                       \
                                                                                                           \
        Class() = default;                                                                                 \
        WL_MINI_QUAD_FROM_PAIRS(Class, F, __half2, converts)                                               \
        WL_MINI_QUAD_FROM_PAIRS(Class, F, __nv_bfloat162, converts)                                        \
        WL_MINI_QUAD_FROM(Class, F, float4, converts)                                                      \
        WL_MINI_QUAD_FROM(Class, F, double4, converts)                                                     \
        WL_MINI_QUAD_FROM(Class, F, double4_16a, converts __wl_declared("cuda13.0+"))                      \
        WL_MINI_QUAD_FROM(Class, F, double4_32a, converts __wl_declared("cuda13.0+"))                      \
        WL_MINI_TO(float4, converts_back,                                                                  \
                   make_float4(F::decode(__x), F::decode(__x >> F::width), F::decode(__x >> 2 * F::width), \
                               F::decode(__x >> 3 * F::width)))                                            \
    };

// `family` is fp8, fp6 or fp4, and FAMILY the same in capitals.
#define WL_MINI_CLASSES(family, FAMILY, format, where, where_bfloat)                                                   \
    WL_MINI_SCALAR(__nv_##family##_##format, __wl::format, where, WL_##FAMILY##_CONVERTS, WL_##FAMILY##_CONVERTS_BACK) \
    WL_MINI_PAIR(__nv_##family##x2_##format, __wl::format, __nv_##family##x2_storage_t, where, where_bfloat,           \
                 WL_##FAMILY##_CONVERTS, WL_##FAMILY##_CONVERTS_BACK)                                                  \
    WL_MINI_QUAD(__nv_##family##x4_##format, __wl::format, __nv_##family##x4_storage_t, where,                         \
                 WL_##FAMILY##_CONVERTS, WL_##FAMILY##_CONVERTS_BACK)

// Defines __nv_cvt_SOURCE_to_FAMILY and the same for a pair, whose bits are a `Storage`. `encoded`
// is an expression of the float2 `v` and of the further parameters, which are the last arguments.
#define WL_MINI_ENCODER(source, T, source2, T2, family, Storage, where, encoded, ...)            \
    where WL_HOST_DEVICE unsigned char __nv_cvt_##source##_to_##family(const T x, __VA_ARGS__) { \
        float2 v = float2{__wl::odd_float(x), 0.0f};                                             \
        return encoded;                                                                          \
    }                                                                                            \
    where WL_HOST_DEVICE Storage __nv_cvt_##source2##_to_##family##x2(const T2 x, __VA_ARGS__) { \
        float2 v = __wl::odd_floats(x);                                                          \
        return encoded;                                                                          \
    }

#define WL_MINI_ENCODERS(...)                                                \
    WL_MINI_ENCODER(float, float, float2, float2, __VA_ARGS__)               \
    WL_MINI_ENCODER(double, double, double2, double2, __VA_ARGS__)           \
    WL_MINI_ENCODER(halfraw, __half_raw, halfraw2, __half2_raw, __VA_ARGS__) \
    WL_MINI_ENCODER(bfloat16raw, __nv_bfloat16_raw, bfloat16raw2, __nv_bfloat162_raw, __VA_ARGS__)

// The way back. `choose(function, x)` calls a function of the format that the further parameter
// selects, if there is one.
#define WL_MINI_TO_HALF(family, Storage, where, choose, ...)                                                          \
    where WL_HOST_DEVICE __half_raw __nv_cvt_##family##_to_halfraw(const unsigned char x __VA_OPT__(,) __VA_ARGS__) { \
        return __half_raw{__wl::low(choose(decode2, x))};                                                             \
    }                                                                                                                 \
    where WL_HOST_DEVICE __half2_raw __nv_cvt_##family##x2_to_halfraw2(const Storage x __VA_OPT__(,) __VA_ARGS__) {   \
        return __builtin_bit_cast(__half2_raw, choose(decode2, x));                                                   \
    }
#define WL_MINI_TO_BFLOAT(family, Storage, where, choose, ...)                                                               \
    where WL_HOST_DEVICE __nv_bfloat16_raw __nv_cvt_##family##_to_bf16raw(const unsigned char x __VA_OPT__(,) __VA_ARGS__) { \
        return __nv_bfloat16_raw{__wl::bf16::from_float_rz(choose(decode, x))};                                              \
    }                                                                                                                        \
    where WL_HOST_DEVICE __nv_bfloat162_raw __nv_cvt_##family##x2_to_bf162raw(const Storage x __VA_OPT__(,) __VA_ARGS__) {   \
        return __nv_bfloat162_raw{__wl::bf16::from_float_rz(choose(decode, x)),                                              \
                                  __wl::bf16::from_float_rz(choose(decode, x >> 4 * sizeof(Storage)))};                      \
    }
