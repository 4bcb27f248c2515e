// Floating-point formats of 8 bits and fewer. Each is a namespace with
//
//   encode(x), encode2(x, y)   float to bits, rounded and saturated as the format's class does it
//   decode(bits)               bits to float, which is exact
//   decode2(bits)              a pair to the bits of a __half2
//   width                      how far the second value of a pair is shifted
#pragma once
#include <__wl/bfloat16.h>
#include <__wl/half.h>
#include <implicit/runtime.h>

namespace __wl {
WL_HOST_DEVICE unsigned int magnitude_bits(float x) { return __builtin_bit_cast(unsigned int, x) & 0x7fffffff; }
WL_HOST_DEVICE unsigned int sign_bit(float x) { return __builtin_bit_cast(unsigned int, x) >> 31; }
WL_HOST_DEVICE bool is_nan(float x) { return magnitude_bits(x) > 0x7f800000; }

// |x| in a format with `mantissa` bits and exponent bias `bias`, as if its exponent were unbounded.
WL_HOST_DEVICE unsigned int encode_magnitude(float x, int mantissa, int bias, cudaRoundMode mode) {
    int exponent = max((int)(magnitude_bits(x) >> 23), 1);
    unsigned int significand = magnitude_bits(x) - ((exponent - 1) << 23);
    // Counted from the smallest normal value; below it, each step costs one more bit.
    int binade = exponent - 128 + bias;
    int shift = min(23 - mantissa - min(binade, 0), 26);
    unsigned int increment = mode == cudaRoundNearest  ? (1u << (shift - 1)) - 1 + (significand >> shift & 1)
                             : mode == cudaRoundPosInf ? (1u << shift) - 1
                                                       : 0;
    return ((significand + increment) >> shift) + (max(binade, 0) << mantissa);
}

// The fields go into a float's, and a product corrects the bias, also that of a subnormal.
WL_HOST_DEVICE float decode_fields(unsigned int sign, unsigned int magnitude, int mantissa, int bias) {
    return __nvvm_mul_rn_f(__builtin_bit_cast(float, sign << 31 | magnitude << (23 - mantissa)),
                           __builtin_bit_cast(float, (254 - bias) << 23));
}

// For a format that the GPU converts where `native` holds, and that `convert` and `expand` convert
// elsewhere. `rounding` ends the name of the builtin.
#define WL_SIGNED_CODEC(format, native, rounding, converted)                                            \
    WL_HOST_DEVICE unsigned int encode(float x) {                                                       \
        if (__wl_target(native)) return (unsigned char)__nvvm_ff_to_##format##x2_##rounding(0.0f, x);   \
        else return converted;                                                                          \
    }                                                                                                   \
    WL_HOST_DEVICE unsigned int encode2(float x, float y) {                                             \
        if (__wl_target(native)) return (unsigned short)__nvvm_ff_to_##format##x2_##rounding(y, x);     \
        else return encode(x) | encode(y) << width;                                                     \
    }                                                                                                   \
    WL_HOST_DEVICE two decode2(unsigned int bits) {                                                     \
        if (__wl_target(native)) return __builtin_bit_cast(two, __nvvm_##format##x2_to_f16x2_rn(bits)); \
        else return f16::from_floats(expand(bits), expand(bits >> width));                              \
    }                                                                                                   \
    WL_HOST_DEVICE float decode(unsigned int bits) {                                                    \
        if (__wl_target(native)) return f16::to_float(low(decode2(bits)));                              \
        else return expand(bits);                                                                       \
    }

// `largest` is the last finite code; the one after it is what an overflow gives without saturation.
#define WL_FP8(format, mantissa, bias, largest, expanded)                                              \
    namespace format {                                                                                 \
    constexpr int width = 8;                                                                           \
    WL_HOST_DEVICE unsigned int convert(float x, bool saturate) {                                      \
        unsigned int magnitude = encode_magnitude(x, mantissa, bias, cudaRoundNearest);                \
        return is_nan(x) ? 0x7f : sign_bit(x) << 7 | min(magnitude, saturate ? largest : largest + 1); \
    }                                                                                                  \
    WL_HOST_DEVICE float expand(unsigned int bits) { return expanded; }                                \
    WL_SIGNED_CODEC(format, "sm_90+ | (sm_89+ & ptx8.1+)", rn, convert(x, true))                       \
    }
WL_FP8(e4m3, 3, 7, 0x7eu, (bits & 0x7f) == 0x7f ? __builtin_nanf("") : decode_fields(bits >> 7, bits & 0x7f, 3, 7))
WL_FP8(e5m2, 2, 15, 0x7bu, f16::to_float(bits << 8))

// Formats with finite values only. NaN becomes the largest, and `sign` is the sign bit's position.
// CUDA rounds them to nearest or toward zero, which treat both signs alike.
#define WL_FINITE(format, mantissa, bias, sign, pair_width)                                                                \
    namespace format {                                                                                                     \
    constexpr int width = pair_width;                                                                                      \
    constexpr unsigned int largest = (1 << sign) - 1;                                                                      \
    WL_HOST_DEVICE unsigned int convert(float x, cudaRoundMode mode) {                                                     \
        unsigned int magnitude = encode_magnitude(x, mantissa, bias, mode);                                                \
        return is_nan(x) ? largest : sign_bit(x) << sign | min(magnitude, largest);                                        \
    }                                                                                                                      \
    WL_HOST_DEVICE float expand(unsigned int bits) { return decode_fields(bits >> sign, bits & largest, mantissa, bias); } \
    WL_SIGNED_CODEC(format, "sm_100f | sm_101f | sm_110f | sm_120f", rn_satfinite, convert(x, cudaRoundNearest))           \
    WL_HOST_DEVICE unsigned int encode2(float x, float y, cudaRoundMode mode) {                                            \
        return mode == cudaRoundNearest ? encode2(x, y) : convert(x, mode) | convert(y, mode) << width;                    \
    }                                                                                                                      \
    }
WL_FINITE(e2m3, 3, 1, 5, 8)
WL_FINITE(e3m2, 2, 3, 5, 8)
WL_FINITE(e2m1, 1, 1, 3, 4)

// The two formats for block scales have no sign and no infinity; 0xff is NaN.
#define WL_SCALE_CODEC(default_mode)                                                                 \
    constexpr int width = 8;                                                                         \
    WL_HOST_DEVICE unsigned int convert(float x, bool saturate, cudaRoundMode mode) {                \
        /* Rounding toward zero never turns a finite value into an overflow. */                      \
        bool clamp = saturate || (mode == cudaRoundZero && magnitude_bits(x) < 0x7f800000);          \
        return is_nan(x) ? 0xff : min(unbounded(x, mode), clamp ? 0xfeu : 0xffu);                    \
    }                                                                                                \
    WL_HOST_DEVICE unsigned int encode(float x) { return convert(x, true, default_mode); }           \
    WL_HOST_DEVICE unsigned int encode2(float x, float y) { return encode(x) | encode(y) << width; } \
    WL_HOST_DEVICE float decode(unsigned int bits) {                                                 \
        return (bits & 0xff) == 0xff ? __builtin_nanf("") : finite(bits & 0xff);                     \
    }                                                                                                \
    WL_HOST_DEVICE two decode2(unsigned int bits) { return f16::from_floats(decode(bits), decode(bits >> width)); }

// A float's exponent field, except that 0 stands for 2^-127.
namespace e8m0 {
WL_HOST_DEVICE unsigned int unbounded(float x, cudaRoundMode mode) {
    unsigned int bits = magnitude_bits(x);
    return (mode == cudaRoundPosInf && bits > 0x400000 ? bits + 0x7fffff : bits) >> 23;
}
WL_HOST_DEVICE float finite(unsigned int bits) { return __builtin_bit_cast(float, max(bits << 23, 0x400000u)); }
WL_SCALE_CODEC(cudaRoundPosInf)
}  // namespace e8m0

namespace ue5m3 {
WL_HOST_DEVICE unsigned int unbounded(float x, cudaRoundMode mode) { return encode_magnitude(x, 3, 15, mode); }
WL_HOST_DEVICE float finite(unsigned int bits) { return decode_fields(0, bits, 3, 15); }
WL_SCALE_CODEC(cudaRoundNearest)
}  // namespace ue5m3
}  // namespace __wl
