// The functions that HIP's half and bfloat16 have in common. They compute in float. Before stamping a family,
// define WL_ONE and WL_TWO as the scalar class and the pair.
#pragma once
#include <__wl/hip/atomics.h>
#include <__wl/hip/vector_types.h>
#include <implicit/math_basic.h>
#include <implicit/math_library.h>

#define WL_BOTH(call) WL_TWO(call(a.x), call(a.y))
#define WL_BOTH_2(call) WL_TWO(call(a.x, b.x), call(a.y, b.y))
#define WL_F(a) WL_WIDEN(a)

#define WL_HIP_PACKING(name)                                                                            \
    WL_HOST_DEVICE float __low2float(WL_TWO a) { return WL_F(a.x); }                                    \
    WL_HOST_DEVICE float __high2float(WL_TWO a) { return WL_F(a.y); }                                   \
    WL_HOST_DEVICE WL_ONE __low2##name(WL_TWO a) { return a.x; }                                        \
    WL_HOST_DEVICE WL_ONE __high2##name(WL_TWO a) { return a.y; }                                       \
    WL_HOST_DEVICE WL_TWO __##name##2##name##2(WL_ONE a) { return WL_TWO(a, a); }                       \
    WL_HOST_DEVICE WL_TWO __halves2##name##2(WL_ONE a, WL_ONE b) { return WL_TWO(a, b); }               \
    WL_HOST_DEVICE WL_TWO __low2##name##2(WL_TWO a) { return WL_TWO(a.x, a.x); }                        \
    WL_HOST_DEVICE WL_TWO __high2##name##2(WL_TWO a) { return WL_TWO(a.y, a.y); }                       \
    WL_HOST_DEVICE WL_TWO __lows2##name##2(WL_TWO a, WL_TWO b) { return WL_TWO(a.x, b.x); }             \
    WL_HOST_DEVICE WL_TWO __highs2##name##2(WL_TWO a, WL_TWO b) { return WL_TWO(a.y, b.y); }            \
    WL_HOST_DEVICE WL_TWO __lowhigh2highlow(WL_TWO a) { return WL_TWO(a.y, a.x); }                      \
    WL_HOST_DEVICE float2 __##name##22float2(WL_TWO a) { return float2(WL_F(a.x), WL_F(a.y)); }         \
    WL_HOST_DEVICE WL_TWO __float22##name##2_rn(float2 a) { return WL_BOTH(WL_NARROW); }                \
    WL_HOST_DEVICE short __##name##_as_short(WL_ONE a) { return __builtin_bit_cast(short, a); }         \
    WL_HOST_DEVICE unsigned short __##name##_as_ushort(WL_ONE a) { return __builtin_bit_cast(unsigned short, a); } \
    WL_HOST_DEVICE WL_ONE __short_as_##name(short a) { return __builtin_bit_cast(WL_ONE, a); }          \
    WL_HOST_DEVICE WL_ONE __ushort_as_##name(unsigned short a) { return __builtin_bit_cast(WL_ONE, a); }

#define WL_HIP_UNARY(one, two, result)                                                      \
    WL_HOST_DEVICE WL_ONE one(WL_ONE a) { float x = WL_F(a); return WL_NARROW(result); }    \
    WL_HOST_DEVICE WL_TWO two(WL_TWO a) { return WL_BOTH(one); }
#define WL_HIP_FUNCTION(name) WL_HIP_UNARY(h##name, h2##name, name##f(x))
#define WL_HIP_SCALAR(one, result) \
    WL_HOST_DEVICE WL_ONE one(WL_ONE a, WL_ONE b) { float x = WL_F(a), y = WL_F(b); return WL_NARROW(result); }
#define WL_HIP_PAIR(one, two) WL_HOST_DEVICE WL_TWO two(WL_TWO a, WL_TWO b) { return WL_BOTH_2(one); }
#define WL_HIP_BINARY(one, two, result) WL_HIP_SCALAR(one, result) WL_HIP_PAIR(one, two)
// The product is exact in a double, so the sum is rounded with room to spare.
#define WL_HIP_FUSED(one, two, finish)                                                         \
    WL_DEVICE WL_ONE one(WL_ONE a, WL_ONE b, WL_ONE c) {                                       \
        return WL_NARROW(finish(__wl::float_to_odd((double)WL_F(a) * WL_F(b) + WL_F(c))));     \
    }                                                                                          \
    WL_DEVICE WL_TWO two(WL_TWO a, WL_TWO b, WL_TWO c) { return WL_TWO(one(a.x, b.x, c.x), one(a.y, b.y, c.y)); }

#define WL_HIP_TRUTHS(name) \
    WL_HOST_DEVICE WL_TWO __h##name##2(WL_TWO a, WL_TWO b) { return WL_TWO(WL_NARROW(__h##name(a.x, b.x)), WL_NARROW(__h##name(a.y, b.y))); }
#define WL_HIP_TEST(name, result)                                                                     \
    WL_HOST_DEVICE bool __h##name(WL_ONE a, WL_ONE b) { float x = WL_F(a), y = WL_F(b); return result; } \
    WL_HOST_DEVICE bool __hb##name##2(WL_TWO a, WL_TWO b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
// A name that ends in `u` is also true for NaN.
#define WL_HIP_COMPARISON(name, result) \
    WL_HIP_TEST(name, result) WL_HIP_TRUTHS(name) WL_HIP_TEST(name##u, x != x || y != y || result)

#define WL_HIP_FLOAT16_FUNCTIONS                                                                             \
    WL_HIP_BINARY(__hadd, __hadd2, x + y) WL_HIP_BINARY(__hsub, __hsub2, x - y)                              \
    WL_HIP_BINARY(__hmul, __hmul2, x * y) WL_HIP_BINARY(__hdiv, __h2div, x / y) WL_HIP_FUSED(__hfma, __hfma2, ) \
    WL_HIP_SCALAR(__hmax, fmaxf(x, y)) WL_HIP_SCALAR(__hmin, fminf(x, y))                                    \
    WL_HIP_UNARY(__hneg, __hneg2, -x) WL_HIP_UNARY(__habs, __habs2, fabsf(x)) WL_HIP_UNARY(hrcp, h2rcp, 1 / x) \
    WL_HIP_FUNCTION(ceil) WL_HIP_FUNCTION(floor) WL_HIP_FUNCTION(rint) WL_HIP_FUNCTION(trunc)                \
    WL_HIP_FUNCTION(sin) WL_HIP_FUNCTION(cos) WL_HIP_FUNCTION(sqrt) WL_HIP_FUNCTION(rsqrt)                   \
    WL_HIP_FUNCTION(exp) WL_HIP_FUNCTION(exp2) WL_HIP_FUNCTION(exp10)                                        \
    WL_HIP_FUNCTION(log) WL_HIP_FUNCTION(log2) WL_HIP_FUNCTION(log10)                                        \
    WL_HIP_COMPARISON(eq, x == y) WL_HIP_COMPARISON(ne, x < y || x > y) WL_HIP_COMPARISON(lt, x < y)         \
    WL_HIP_COMPARISON(le, x <= y) WL_HIP_COMPARISON(gt, x > y) WL_HIP_COMPARISON(ge, x >= y)                 \
    WL_HOST_DEVICE bool __hisnan(WL_ONE a) { return isnan(WL_F(a)); }                                        \
    WL_HOST_DEVICE WL_TWO __hisnan2(WL_TWO a) { return WL_TWO(WL_NARROW(__hisnan(a.x)), WL_NARROW(__hisnan(a.y))); } \
    WL_DEVICE WL_TWO unsafeAtomicAdd(WL_TWO *address, WL_TWO value) {                                        \
        return __wl::update_by_swapping<__MEMORY_SCOPE_DEVICE, unsigned>(address, [=](WL_TWO old) { return __hadd2(old, value); }); \
    }

// The operators of T, as free functions or, after `friend`, inside it. `two` is `2` for a pair.
#define WL_HIP_OPERATOR(where, T, op, assign, function)                                \
    where WL_HOST_DEVICE T operator op(const T &a, const T &b) { return function(a, b); } \
    where WL_HOST_DEVICE T &operator assign(T &a, const T &b) { return a = function(a, b); }
#define WL_HIP_RELATION(where, T, op, function) \
    where WL_HOST_DEVICE bool operator op(const T &a, const T &b) { return function(a, b); }
#define WL_HIP_STEP(where, T, op, function, one)                                  \
    where WL_HOST_DEVICE T &operator op(T &a) { return a = function(a, one); }    \
    where WL_HOST_DEVICE T operator op(T &a, int) { T before = a; a = function(a, one); return before; }
#define WL_HIP_OPERATORS(where, T, two, all, divide, one)                                                    \
    WL_HIP_OPERATOR(where, T, +, +=, __hadd##two) WL_HIP_OPERATOR(where, T, -, -=, __hsub##two)              \
    WL_HIP_OPERATOR(where, T, *, *=, __hmul##two) WL_HIP_OPERATOR(where, T, /, /=, divide)                   \
    WL_HIP_STEP(where, T, ++, __hadd##two, one) WL_HIP_STEP(where, T, --, __hsub##two, one)                  \
    WL_HIP_RELATION(where, T, ==, all##eq##two) WL_HIP_RELATION(where, T, !=, !all##eq##two)                 \
    WL_HIP_RELATION(where, T, <, all##lt##two) WL_HIP_RELATION(where, T, <=, all##le##two)                   \
    WL_HIP_RELATION(where, T, >, all##gt##two) WL_HIP_RELATION(where, T, >=, all##ge##two)                   \
    where WL_HOST_DEVICE T operator+(const T &a) { return a; }                                               \
    where WL_HOST_DEVICE T operator-(const T &a) { return __hneg##two(a); }

namespace __wl {
// Rounds so that a later rounding to a narrower format gives what a single one would.
WL_HOST_DEVICE float float_to_odd(double x) {
    float near = (float)x;
    if (x != x || near == x) return near;
    unsigned bits = __builtin_bit_cast(unsigned, near);
    return __builtin_bit_cast(float, (bits - (__builtin_fabs(near) > __builtin_fabs(x))) | 1);
}
}  // namespace __wl
