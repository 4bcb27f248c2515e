// The API that cuda_fp16.h and cuda_bf16.h have in common. Before stamping a family they define:
//
//   WL_ONE, WL_TWO          the scalar class and the pair
//   WL_ONE_RAW, WL_TWO_RAW  their plain-data twins
//   WL_OTHER                the other format's scalar class
//   WL_FORMAT               the namespace that implements the format on bit patterns
//   WL_BASIC                where conversions and packing are declared
//   WL_ARITHMETIC           where arithmetic and comparisons are declared
//   WL_MASKS                where the comparisons that return a mask are declared
//   WL_DIRECTED_SPACE       who may convert from an integer with a directed rounding
//   WL_CONVERTIBLE          what hides the scalar's implicit conversions
//
// `name` is the format as function names spell it.
#pragma once
#include <__wl/bfloat16.h>
#include <__wl/half.h>
#include <implicit/cache_hints.h>
#include <implicit/warp.h>

#define WL_BITS(x) __builtin_bit_cast(unsigned short, x)
#define WL_BITS2(x) __builtin_bit_cast(unsigned int, x)
#define WL_MAKE(bits) __builtin_bit_cast(WL_ONE, (unsigned short)(bits))
#define WL_MAKE2(bits) __builtin_bit_cast(WL_TWO, (unsigned int)(bits))

// Classes

#define WL_FROM_NUMBER(T, convert, where) \
    WL_CONVERTIBLE where WL_HOST_DEVICE WL_ONE(const T x) : __x(WL_FORMAT::convert(x)) {}
#define WL_TO_NUMBER(T, convert, where) \
    WL_CONVERTIBLE where WL_HOST_DEVICE operator T() const { return WL_FORMAT::convert(__x); }
#define WL_ASSIGN_NUMBER(T, convert, where)                            \
    WL_CONVERTIBLE where WL_HOST_DEVICE WL_ONE &operator=(const T x) { \
        __x = WL_FORMAT::convert(x);                                   \
        return *this;                                                  \
    }
#define WL_INTEGER_MEMBERS(T, name, type, c, where) \
    WL_FROM_NUMBER(T, from_##name##_rn, where)      \
    WL_ASSIGN_NUMBER(T, from_##name##_rn, where)    \
    WL_TO_NUMBER(T, to_##name##_rz, where)
#define WL_FROM_12_2 __wl_declared("cuda12.2+")

// `other` implements WL_OTHER, which may still be incomplete here.
#define WL_SCALAR_CLASS(other)                                                               \
    struct __align__(2) WL_ONE {                                                             \
    protected:                                                                               \
        unsigned short __x;                                                                  \
                                                                                             \
    public:                                                                                  \
        WL_ONE() = default;                                                                  \
        WL_HOST_DEVICE constexpr WL_ONE(const WL_ONE_RAW &raw) : __x(raw.x) {}               \
        WL_HOST_DEVICE WL_ONE &operator=(const WL_ONE_RAW &raw) {                            \
            __x = raw.x;                                                                     \
            return *this;                                                                    \
        }                                                                                    \
        WL_HOST_DEVICE volatile WL_ONE &operator=(const WL_ONE_RAW &raw) volatile {          \
            __x = raw.x;                                                                     \
            return *this;                                                                    \
        }                                                                                    \
        WL_HOST_DEVICE volatile WL_ONE &operator=(const volatile WL_ONE_RAW &raw) volatile { \
            __x = raw.x;                                                                     \
            return *this;                                                                    \
        }                                                                                    \
        WL_HOST_DEVICE operator WL_ONE_RAW() const { return WL_ONE_RAW{__x}; }               \
        WL_HOST_DEVICE operator WL_ONE_RAW() const volatile { return WL_ONE_RAW{__x}; }      \
                                                                                             \
        WL_FROM_NUMBER(float, from_float_rn, )                                               \
        WL_FROM_NUMBER(double, from_double, )                                                \
        WL_ASSIGN_NUMBER(float, from_float_rn, )                                             \
        WL_ASSIGN_NUMBER(double, from_double, )                                              \
        WL_TO_NUMBER(float, to_float, )                                                      \
        WL_EACH_INTEGER(WL_INTEGER_MEMBERS, WL_BASIC)                                        \
        WL_FROM_NUMBER(long, from_ll_rn, WL_FROM_12_2)                                       \
        WL_FROM_NUMBER(unsigned long, from_ull_rn, WL_FROM_12_2)                             \
        WL_TO_NUMBER(long, to_ll_rz, WL_FROM_12_2)                                           \
        WL_TO_NUMBER(unsigned long, to_ull_rz, WL_FROM_12_2)                                 \
        WL_TO_NUMBER(char, to_char, WL_FROM_12_2)                                            \
        WL_TO_NUMBER(signed char, to_char, WL_FROM_12_2)                                     \
        WL_TO_NUMBER(unsigned char, to_uchar, WL_FROM_12_2)                                  \
        WL_CONVERTIBLE WL_BASIC WL_HOST_DEVICE constexpr operator bool() const {             \
            return (__x & 0x7fff) != 0;                                                      \
        }                                                                                    \
        WL_CONVERTIBLE WL_FROM_12_2 WL_HOST_DEVICE explicit WL_ONE(const WL_OTHER &x)        \
            : __x(WL_FORMAT::from_float_rn(other::to_float(*(const unsigned short *)&x))) {} \
    };

// The toolkit's pairs are not trivially copyable, which decides how they are passed and what a union can hold.
#define WL_COPY_PAIR(Source)                                                                  \
    WL_HOST_DEVICE WL_TWO(Source other) { *(unsigned *)this = *(const unsigned *)&other; }    \
    WL_HOST_DEVICE WL_TWO &operator=(Source other) {                                          \
        *(unsigned *)this = *(const unsigned *)&other;                                        \
        return *this;                                                                         \
    }
#define WL_PAIR_CLASS(Moved)                                                                         \
    struct __align__(4) WL_TWO {                                                                     \
        WL_ONE x, y;                                                                                 \
                                                                                                     \
        WL_TWO() = default;                                                                          \
        WL_COPY_PAIR(const WL_TWO &)                                                                 \
        WL_COPY_PAIR(Moved)                                                                          \
        WL_HOST_DEVICE constexpr WL_TWO(const WL_ONE &low, const WL_ONE &high) : x(low), y(high) {}  \
        WL_HOST_DEVICE WL_TWO(const WL_TWO_RAW &raw) : x(WL_MAKE(raw.x)), y(WL_MAKE(raw.y)) {}       \
        WL_HOST_DEVICE WL_TWO &operator=(const WL_TWO_RAW &raw) { return *this = WL_TWO(raw); }      \
        WL_HOST_DEVICE operator WL_TWO_RAW() const { return __builtin_bit_cast(WL_TWO_RAW, *this); } \
    };

// Conversions and packing

// The host has only some of the rounding modes.
#define WL_SPACE_TO_INTEGER_rz WL_HOST_DEVICE
#define WL_SPACE_TO_INTEGER_rn WL_DEVICE
#define WL_SPACE_TO_INTEGER_rd WL_DEVICE
#define WL_SPACE_TO_INTEGER_ru WL_DEVICE
#define WL_SPACE_FROM_INTEGER_rn WL_HOST_DEVICE
#define WL_SPACE_FROM_INTEGER_rz WL_DIRECTED_SPACE
#define WL_SPACE_FROM_INTEGER_rd WL_DIRECTED_SPACE
#define WL_SPACE_FROM_INTEGER_ru WL_DIRECTED_SPACE
#define WL_INTEGER_FUNCTIONS(T, integer, type, c, name, mode)                               \
    WL_BASIC WL_SPACE_TO_INTEGER_##mode T __##name##2##integer##_##mode(const WL_ONE a) {   \
        return WL_FORMAT::to_##integer##_##mode(WL_BITS(a));                                \
    }                                                                                       \
    WL_BASIC WL_SPACE_FROM_INTEGER_##mode WL_ONE __##integer##2##name##_##mode(const T x) { \
        return WL_MAKE(WL_FORMAT::from_##integer##_##mode(x));                              \
    }
#define WL_CONVERSIONS_IN_MODE(name, mode)                         \
    WL_HOST_DEVICE WL_ONE __float2##name##_##mode(const float x) { \
        return WL_MAKE(WL_FORMAT::from_float_##mode(x));           \
    }                                                              \
    WL_EACH_INTEGER(WL_INTEGER_FUNCTIONS, name, mode)

#define WL_CONVERSION_FUNCTIONS(name)                                                                                \
    WL_CONVERSIONS_IN_MODE(name, rn)                                                                                 \
    WL_CONVERSIONS_IN_MODE(name, rz)                                                                                 \
    WL_CONVERSIONS_IN_MODE(name, rd)                                                                                 \
    WL_CONVERSIONS_IN_MODE(name, ru)                                                                                 \
    WL_HOST_DEVICE WL_ONE __float2##name(const float x) { return WL_MAKE(WL_FORMAT::from_float_rn(x)); }             \
    WL_HOST_DEVICE WL_ONE __double2##name(const double x) { return WL_MAKE(WL_FORMAT::from_double(x)); }             \
    WL_HOST_DEVICE float __##name##2float(const WL_ONE a) { return WL_FORMAT::to_float(WL_BITS(a)); }                \
    WL_FROM_12_2 WL_HOST_DEVICE signed char __##name##2char_rz(const WL_ONE a) {                                     \
        return WL_FORMAT::to_char(WL_BITS(a));                                                                       \
    }                                                                                                                \
    WL_FROM_12_2 WL_HOST_DEVICE unsigned char __##name##2uchar_rz(const WL_ONE a) {                                  \
        return WL_FORMAT::to_uchar(WL_BITS(a));                                                                      \
    }                                                                                                                \
    WL_HOST_DEVICE float __low2float(const WL_TWO a) { return WL_FORMAT::to_float(WL_BITS(a.x)); }                   \
    WL_HOST_DEVICE float __high2float(const WL_TWO a) { return WL_FORMAT::to_float(WL_BITS(a.y)); }                  \
    WL_HOST_DEVICE WL_TWO __floats2##name##2_rn(const float low, const float high) {                                 \
        return WL_MAKE2(WL_FORMAT::from_floats(low, high));                                                          \
    }                                                                                                                \
    WL_HOST_DEVICE WL_TWO __float2##name##2_rn(const float x) { return __floats2##name##2_rn(x, x); }                \
    WL_BASIC WL_HOST_DEVICE WL_TWO __float22##name##2_rn(const float2 v) { return __floats2##name##2_rn(v.x, v.y); } \
    WL_BASIC WL_HOST_DEVICE float2 __##name##22float2(const WL_TWO a) {                                              \
        return float2{__low2float(a), __high2float(a)};                                                              \
    }                                                                                                                \
    WL_BASIC WL_HOST_DEVICE short __##name##_as_short(const WL_ONE a) { return WL_BITS(a); }                         \
    WL_BASIC WL_HOST_DEVICE unsigned short __##name##_as_ushort(const WL_ONE a) { return WL_BITS(a); }               \
    WL_BASIC WL_HOST_DEVICE WL_ONE __short_as_##name(const short bits) { return WL_MAKE(bits); }                     \
    WL_BASIC WL_HOST_DEVICE WL_ONE __ushort_as_##name(const unsigned short bits) { return WL_MAKE(bits); }

#define WL_PAIR_OF(signature, low, high) WL_BASIC WL_HOST_DEVICE WL_TWO signature { return WL_TWO(low, high); }
#define WL_PACKING_FUNCTIONS(name)                                                 \
    WL_BASIC WL_HOST_DEVICE WL_ONE __low2##name(const WL_TWO a) { return a.x; }    \
    WL_BASIC WL_HOST_DEVICE WL_ONE __high2##name(const WL_TWO a) { return a.y; }   \
    WL_PAIR_OF(make_##name##2(const WL_ONE low, const WL_ONE high), low, high)     \
    WL_PAIR_OF(__halves2##name##2(const WL_ONE low, const WL_ONE high), low, high) \
    WL_PAIR_OF(__##name##2##name##2(const WL_ONE a), a, a)                         \
    WL_PAIR_OF(__low2##name##2(const WL_TWO a), a.x, a.x)                          \
    WL_PAIR_OF(__high2##name##2(const WL_TWO a), a.y, a.y)                         \
    WL_PAIR_OF(__lowhigh2highlow(const WL_TWO a), a.y, a.x)                        \
    WL_PAIR_OF(__lows2##name##2(const WL_TWO a, const WL_TWO b), a.x, b.x)         \
    WL_PAIR_OF(__highs2##name##2(const WL_TWO a, const WL_TWO b), a.y, b.y)

// Arithmetic and comparisons. The 2 of a pair's function goes between `stem` and `ending`.

#define WL_FUNCTIONS_1(stem, where)                                                                        \
    where WL_HOST_DEVICE WL_ONE __h##stem(const WL_ONE a) { return WL_MAKE(WL_FORMAT::stem(WL_BITS(a))); } \
    where WL_HOST_DEVICE WL_TWO __h##stem##2(const WL_TWO a) { return WL_MAKE2(WL_FORMAT::stem##2(WL_BITS2(a))); }

#define WL_FUNCTIONS_2(stem, ending, where)                                            \
    where WL_HOST_DEVICE WL_ONE __h##stem##ending(const WL_ONE a, const WL_ONE b) {    \
        return WL_MAKE(WL_FORMAT::stem##ending(WL_BITS(a), WL_BITS(b)));               \
    }                                                                                  \
    where WL_HOST_DEVICE WL_TWO __h##stem##2##ending(const WL_TWO a, const WL_TWO b) { \
        return WL_MAKE2(WL_FORMAT::stem##ending##2(WL_BITS2(a), WL_BITS2(b)));         \
    }

#define WL_FUSED(ending, where)                                                              \
    where WL_DEVICE WL_ONE __hfma##ending(const WL_ONE a, const WL_ONE b, const WL_ONE c) {  \
        return WL_MAKE(WL_FORMAT::fma##ending(WL_BITS(a), WL_BITS(b), WL_BITS(c)));          \
    }                                                                                        \
    where WL_DEVICE WL_TWO __hfma2##ending(const WL_TWO a, const WL_TWO b, const WL_TWO c) { \
        return WL_MAKE2(WL_FORMAT::fma##ending##2(WL_BITS2(a), WL_BITS2(b), WL_BITS2(c)));   \
    }

#define WL_FUSED_FUNCTIONS(where, where_relu)                                         \
    WL_FUSED(, where)                                                                 \
    WL_FUSED(_sat, where)                                                             \
    WL_FUSED(_relu, where_relu)                                                       \
    /* a * b + c on complex numbers. */                                               \
    where WL_DEVICE WL_TWO __hcmadd(const WL_TWO a, const WL_TWO b, const WL_TWO c) { \
        return WL_TWO(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),                \
                      __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));                       \
    }

#define WL_ROUNDED_FUNCTIONS(stem)           \
    WL_FUNCTIONS_2(stem, , WL_ARITHMETIC)    \
    WL_FUNCTIONS_2(stem, _rn, WL_ARITHMETIC) \
    WL_FUNCTIONS_2(stem, _sat, WL_ARITHMETIC)

#define WL_COMPARISON_FUNCTIONS(name)                                                        \
    WL_ARITHMETIC WL_HOST_DEVICE bool __h##name(const WL_ONE a, const WL_ONE b) {            \
        return WL_FORMAT::name(WL_BITS(a), WL_BITS(b));                                      \
    }                                                                                        \
    WL_ARITHMETIC WL_HOST_DEVICE WL_TWO __h##name##2(const WL_TWO a, const WL_TWO b) {       \
        return WL_MAKE2(WL_FORMAT::name##2(WL_BITS2(a), WL_BITS2(b)));                       \
    }                                                                                        \
    WL_ARITHMETIC WL_HOST_DEVICE bool __hb##name##2(const WL_TWO a, const WL_TWO b) {        \
        return WL_FORMAT::name##_mask(WL_BITS2(a), WL_BITS2(b)) == 0xffffffff;               \
    }                                                                                        \
    WL_MASKS WL_HOST_DEVICE unsigned int __h##name##2_mask(const WL_TWO a, const WL_TWO b) { \
        return WL_FORMAT::name##_mask(WL_BITS2(a), WL_BITS2(b));                             \
    }

#define WL_ARITHMETIC_FUNCTIONS                                                                      \
    WL_FUNCTIONS_1(neg, WL_ARITHMETIC)                                                               \
    WL_FUNCTIONS_1(abs, WL_ARITHMETIC)                                                               \
    WL_ROUNDED_FUNCTIONS(add)                                                                        \
    WL_ROUNDED_FUNCTIONS(sub)                                                                        \
    WL_ROUNDED_FUNCTIONS(mul)                                                                        \
    WL_FUNCTIONS_2(min, , WL_BASIC)                                                                  \
    WL_FUNCTIONS_2(max, , WL_BASIC)                                                                  \
    WL_FUNCTIONS_2(min, _nan, __wl_declared("sm_80+ | cuda12.2+"))                                   \
    WL_FUNCTIONS_2(max, _nan, __wl_declared("sm_80+ | cuda12.2+"))                                   \
    WL_ARITHMETIC WL_HOST_DEVICE WL_ONE __hdiv(const WL_ONE a, const WL_ONE b) {                     \
        return WL_MAKE(WL_FORMAT::div(WL_BITS(a), WL_BITS(b)));                                      \
    }                                                                                                \
    WL_ARITHMETIC WL_HOST_DEVICE WL_TWO __h2div(const WL_TWO a, const WL_TWO b) {                    \
        return WL_TWO(__hdiv(a.x, b.x), __hdiv(a.y, b.y));                                           \
    }                                                                                                \
    WL_EACH_COMPARISON(WL_COMPARISON_FUNCTIONS)                                                      \
    WL_ARITHMETIC WL_HOST_DEVICE bool __hisnan(const WL_ONE a) { return __hneu(a, a); }              \
    WL_ARITHMETIC WL_HOST_DEVICE WL_TWO __hisnan2(const WL_TWO a) { return __hneu2(a, a); }          \
    WL_BASIC WL_HOST_DEVICE int __hisinf(const WL_ONE a) {                                           \
        return (WL_BITS(a) == WL_FORMAT::infinity) - (WL_BITS(a) == (0x8000 | WL_FORMAT::infinity)); \
    }

// Operators. A pair compares true only when both lanes do, also for !=.

#define WL_BINARY_OPERATOR(T, where, op, assign, function)                                \
    where WL_HOST_DEVICE T operator op(const T &a, const T &b) { return function(a, b); } \
    where WL_HOST_DEVICE T &operator assign(T &a, const T &b) { return a = function(a, b); }
#define WL_STEP_OPERATOR(T, where, op, function, step)                          \
    where WL_HOST_DEVICE T &operator op(T &a) { return a = function(a, step); } \
    where WL_HOST_DEVICE T operator op(T &a, const int) {                       \
        T before = a;                                                           \
        a = function(a, step);                                                  \
        return before;                                                          \
    }
#define WL_RELATION(T, where, op, function) \
    where WL_HOST_DEVICE bool operator op(const T &a, const T &b) { return function(a, b); }

// `n` is 2 for the pair, and `test` starts the names of the comparisons that return bool.
#define WL_OPERATORS(T, where, n, test, divide, step)                     \
    WL_BINARY_OPERATOR(T, where, +, +=, __hadd##n)                        \
    WL_BINARY_OPERATOR(T, where, -, -=, __hsub##n)                        \
    WL_BINARY_OPERATOR(T, where, *, *=, __hmul##n)                        \
    WL_BINARY_OPERATOR(T, where, /, /=, divide)                           \
    WL_STEP_OPERATOR(T, where, ++, __hadd##n, step)                       \
    WL_STEP_OPERATOR(T, where, --, __hsub##n, step)                       \
    where WL_HOST_DEVICE T operator+(const T &a) { return a; }            \
    where WL_HOST_DEVICE T operator-(const T &a) { return __hneg##n(a); } \
    WL_RELATION(T, where, ==, test##eq##n)                                \
    WL_RELATION(T, where, !=, test##neu##n)                               \
    WL_RELATION(T, where, <, test##lt##n)                                 \
    WL_RELATION(T, where, <=, test##le##n)                                \
    WL_RELATION(T, where, >, test##gt##n)                                 \
    WL_RELATION(T, where, >=, test##ge##n)

// The arguments are the macros with which a user hides each set.
#define WL_OPERATOR_FUNCTIONS(no_scalar, no_pair)                                                       \
    WL_OPERATORS(WL_ONE, __wl_unless(no_scalar) WL_ARITHMETIC, , __h, __hdiv, WL_MAKE(WL_FORMAT::unit)) \
    WL_OPERATORS(WL_TWO, __wl_unless(no_pair) WL_ARITHMETIC, 2, __hb, __h2div, WL_MAKE2(WL_FORMAT::unit * 0x10001))

// Math. `value` is an expression of the bits `a`, or of the float `x`.

#define WL_MATH_ON_BITS(name, where, value)                 \
    where WL_DEVICE WL_ONE h##name(const WL_ONE argument) { \
        unsigned short a = WL_BITS(argument);               \
        return WL_MAKE(value);                              \
    }                                                       \
    where WL_DEVICE WL_TWO h2##name(const WL_TWO a) { return WL_TWO(h##name(a.x), h##name(a.y)); }
#define WL_MATH_IN_FLOAT(name, where, value)             \
    where WL_DEVICE WL_ONE h##name(const WL_ONE a) {     \
        float x = WL_FORMAT::to_float(WL_BITS(a));       \
        return WL_MAKE(WL_FORMAT::from_float_rn(value)); \
    }                                                    \
    where WL_DEVICE WL_TWO h2##name(const WL_TWO a) { return WL_TWO(h##name(a.x), h##name(a.y)); }

// The factors are log2(e), log2(10), ln(2) and log10(2).
#define WL_MATH_FUNCTIONS(where_transcendental)                                                  \
    WL_MATH_ON_BITS(rint, WL_BASIC, WL_FORMAT::whole_rn(a))                                      \
    WL_MATH_ON_BITS(trunc, WL_BASIC, WL_FORMAT::whole_rz(a))                                     \
    WL_MATH_ON_BITS(floor, WL_BASIC, WL_FORMAT::whole_rd(a))                                     \
    WL_MATH_ON_BITS(ceil, WL_BASIC, WL_FORMAT::whole_ru(a))                                      \
    WL_MATH_IN_FLOAT(sqrt, WL_ARITHMETIC, WL_FORMAT::approximate_sqrt(x))                        \
    WL_MATH_IN_FLOAT(rsqrt, WL_ARITHMETIC, WL_FORMAT::approximate_rsqrt(x))                      \
    WL_MATH_IN_FLOAT(rcp, WL_ARITHMETIC, WL_FORMAT::approximate_rcp(x))                          \
    WL_MATH_IN_FLOAT(exp2, WL_ARITHMETIC, WL_FORMAT::approximate_exp2(x))                        \
    WL_MATH_IN_FLOAT(exp, where_transcendental, WL_FORMAT::approximate_exp2(x * 1.44269504f))    \
    WL_MATH_IN_FLOAT(exp10, where_transcendental, WL_FORMAT::approximate_exp2(x * 3.32192809f))  \
    WL_MATH_IN_FLOAT(log2, where_transcendental, WL_FORMAT::approximate_log2(x))                 \
    WL_MATH_IN_FLOAT(log, where_transcendental, WL_FORMAT::approximate_log2(x) * 0.693147181f)   \
    WL_MATH_IN_FLOAT(log10, where_transcendental, WL_FORMAT::approximate_log2(x) * 0.301029996f) \
    WL_MATH_IN_FLOAT(sin, where_transcendental, sinf(x))                                         \
    WL_MATH_IN_FLOAT(cos, where_transcendental, cosf(x))                                         \
    WL_MATH_ON_BITS(tanh, __wl_declared("cuda12.8+"), WL_FORMAT::tanh(a))                        \
    __wl_declared("cuda12.8+") WL_DEVICE WL_ONE htanh_approx(const WL_ONE a) {                   \
        return WL_MAKE(WL_FORMAT::tanh_approx(WL_BITS(a)));                                      \
    }                                                                                            \
    __wl_declared("cuda12.8+") WL_DEVICE WL_TWO h2tanh_approx(const WL_TWO a) {                  \
        return WL_MAKE2(WL_FORMAT::tanh_approx2(WL_BITS2(a)));                                   \
    }

// Memory and warps

#define WL_SHUFFLE_16(name, mode, Lane, last, T, Bits)                                          \
    WL_BASIC WL_DEVICE T name##_sync(unsigned int mask, const T a, Lane lane, int width = 32) { \
        unsigned int bits = __builtin_bit_cast(Bits, a);                                        \
        return __builtin_bit_cast(T, (Bits)name##_sync(mask, bits, lane, width));               \
    }

#define WL_MEMORY_FUNCTIONS(where_atomic, where_atomic2)                                   \
    WL_CACHE_HINTS(WL_ONE, unsigned short, WL_BASIC)                                       \
    WL_CACHE_HINTS(WL_TWO, unsigned int, WL_BASIC)                                         \
    WL_EACH_SHUFFLE(WL_SHUFFLE_16, WL_ONE, unsigned short)                                 \
    WL_EACH_SHUFFLE(WL_SHUFFLE_16, WL_TWO, unsigned int)                                   \
    where_atomic WL_DEVICE WL_ONE atomicAdd(WL_ONE *const address, const WL_ONE value) {   \
        return WL_MAKE(WL_FORMAT::atomic_add((unsigned short *)address, WL_BITS(value)));  \
    }                                                                                      \
    where_atomic2 WL_DEVICE WL_TWO atomicAdd(WL_TWO *const address, const WL_TWO value) {  \
        return WL_MAKE2(WL_FORMAT::atomic_add2((unsigned int *)address, WL_BITS2(value))); \
    }
