// Warp votes, shuffles, matches and reductions.
#pragma once
#include <__wl/api.h>

WL_DEVICE void __syncwarp(unsigned int mask = 0xffffffff) { __nvvm_bar_warp_sync(mask); }
WL_DEVICE unsigned int __activemask() { return __nvvm_activemask(); }

WL_DEVICE int __all_sync(unsigned int mask, int predicate) { return __nvvm_vote_all_sync(mask, predicate); }
WL_DEVICE int __any_sync(unsigned int mask, int predicate) { return __nvvm_vote_any_sync(mask, predicate); }
WL_DEVICE int __uni_sync(unsigned int mask, int predicate) { return __nvvm_vote_uni_sync(mask, predicate); }
WL_DEVICE unsigned int __ballot_sync(unsigned int mask, int predicate) {
    return __nvvm_vote_ballot_sync(mask, predicate);
}

// The votes without a mask stay declared on every target; it is ptxas that refuses them.
#define WL_LEGACY_VOTE __wl_needs("sm_35..sm_62 | !ptx6.4+") WL_DEVICE
WL_LEGACY_VOTE int __all(int predicate) { return __nvvm_vote_all(predicate); }
WL_LEGACY_VOTE int __any(int predicate) { return __nvvm_vote_any(predicate); }
WL_LEGACY_VOTE unsigned int __ballot(int predicate) { return __nvvm_vote_ballot(predicate); }
WL_LEGACY_VOTE bool all(bool predicate) { return __all(predicate); }
WL_LEGACY_VOTE bool any(bool predicate) { return __any(predicate); }
WL_LEGACY_VOTE unsigned int ballot(bool predicate) { return __ballot(predicate); }

// The shuffles without a mask, in contrast, are not declared from sm_70 on.
#define WL_LEGACY_SHUFFLE __wl_declared("sm_35..sm_62") WL_DEVICE

// Stamps a family for each direction, with the function's name, PTX's name for the mode, the type
// of the lane operand and the lane at which the mode stops.
#define WL_EACH_SHUFFLE(family, ...)                         \
    family(__shfl, idx, int, 31, __VA_ARGS__)                \
    family(__shfl_up, up, unsigned int, 0, __VA_ARGS__)      \
    family(__shfl_down, down, unsigned int, 31, __VA_ARGS__) \
    family(__shfl_xor, bfly, int, 31, __VA_ARGS__)

// PTX packs the segment mask and the last lane into one operand.
#define WL_SHUFFLE_32(name, mode, Lane, last, T, kind)                                        \
    WL_DEVICE T name##_sync(unsigned int mask, T value, Lane lane, int width = 32) {          \
        return __nvvm_shfl_sync_##mode##_##kind(mask, value, lane, (32 - width) << 8 | last); \
    }                                                                                         \
    WL_LEGACY_SHUFFLE T name(T value, Lane lane, int width = 32) {                            \
        return __nvvm_shfl_##mode##_##kind(value, lane, (32 - width) << 8 | last);            \
    }

#define WL_SHUFFLE_64(name, mode, Lane, last, T)                                     \
    WL_DEVICE T name##_sync(unsigned int mask, T value, Lane lane, int width = 32) { \
        __wl::words v = __builtin_bit_cast(__wl::words, value);                      \
        v.low = name##_sync(mask, v.low, lane, width);                               \
        v.high = name##_sync(mask, v.high, lane, width);                             \
        return __builtin_bit_cast(T, v);                                             \
    }                                                                                \
    WL_LEGACY_SHUFFLE T name(T value, Lane lane, int width = 32) {                   \
        __wl::words v = __builtin_bit_cast(__wl::words, value);                      \
        v.low = name(v.low, lane, width);                                            \
        v.high = name(v.high, lane, width);                                          \
        return __builtin_bit_cast(T, v);                                             \
    }

namespace __wl {
struct words { int low, high; };
}  // namespace __wl

WL_EACH_SHUFFLE(WL_SHUFFLE_32, int, i32)
WL_EACH_SHUFFLE(WL_SHUFFLE_32, unsigned int, i32)
WL_EACH_SHUFFLE(WL_SHUFFLE_32, float, f32)
WL_EACH_SHUFFLE(WL_SHUFFLE_64, long)
WL_EACH_SHUFFLE(WL_SHUFFLE_64, unsigned long)
WL_EACH_SHUFFLE(WL_SHUFFLE_64, long long)
WL_EACH_SHUFFLE(WL_SHUFFLE_64, unsigned long long)
WL_EACH_SHUFFLE(WL_SHUFFLE_64, double)

#define WL_MATCH(T, Bits, kind)                                                                   \
    __wl_declared("sm_70+") WL_DEVICE unsigned int __match_any_sync(unsigned int mask, T value) { \
        return __nvvm_match_any_sync_##kind(mask, __builtin_bit_cast(Bits, value));               \
    }                                                                                             \
    __wl_declared("sm_70+")                                                                       \
    WL_DEVICE unsigned int __match_all_sync(unsigned int mask, T value, int *all_equal) {         \
        return __nvvm_match_all_sync_##kind##p(mask, __builtin_bit_cast(Bits, value), all_equal); \
    }
WL_MATCH(int, int, i32)
WL_MATCH(unsigned int, int, i32)
WL_MATCH(float, int, i32)
WL_MATCH(long, long, i64)
WL_MATCH(unsigned long, long, i64)
WL_MATCH(long long, long, i64)
WL_MATCH(unsigned long long, long, i64)
WL_MATCH(double, long, i64)

#define WL_REDUCE(name, T, operation)                                                        \
    __wl_declared("sm_80+") WL_DEVICE T __reduce_##name##_sync(unsigned int mask, T value) { \
        return __nvvm_redux_sync_##operation(value, mask);                                   \
    }
WL_REDUCE(add, int, add)
WL_REDUCE(min, int, min)
WL_REDUCE(max, int, max)
WL_REDUCE(add, unsigned int, add)
WL_REDUCE(min, unsigned int, umin)
WL_REDUCE(max, unsigned int, umax)
WL_REDUCE(and, unsigned int, and)
WL_REDUCE(or, unsigned int, or)
WL_REDUCE(xor, unsigned int, xor)
