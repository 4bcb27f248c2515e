// Votes and shuffles, over a wave of 32 or 64 lanes.
#pragma once
#include <__wl/api.h>

WL_DEVICE unsigned int __mbcnt_lo(unsigned int mask, unsigned int sum) { return __builtin_amdgcn_mbcnt_lo(mask, sum); }
WL_DEVICE unsigned int __mbcnt_hi(unsigned int mask, unsigned int sum) { return __builtin_amdgcn_mbcnt_hi(mask, sum); }
WL_DEVICE unsigned int __lane_id() { return __mbcnt_hi(~0u, __mbcnt_lo(~0u, 0)); }
WL_DEVICE unsigned long __lanemask_eq() { return 1ul << __lane_id(); }
WL_DEVICE unsigned long __lanemask_lt() { return __lanemask_eq() - 1; }
WL_DEVICE unsigned long long __ballot(int vote) { return __builtin_amdgcn_ballot_w64(vote != 0); }
WL_DEVICE unsigned long long __ballot64(int vote) { return __ballot(vote); }
WL_DEVICE unsigned long long __activemask() { return __ballot(1); }
WL_DEVICE unsigned long __lanemask_gt() { return __activemask() & ~1ul << __lane_id(); }
WL_DEVICE int __any(int vote) { return __ballot(vote) != 0; }
WL_DEVICE int __all(int vote) { return __ballot(!vote) == 0; }

namespace __wl {
template <class T> WL_DEVICE T from_lane(T value, unsigned lane) {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (int &word : words) word = __builtin_amdgcn_ds_bpermute(4 * lane, word);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
}

// The lanes whose value has the same bits.
template <class T> WL_DEVICE unsigned long long lanes_like(T value) {
    unsigned long long own = 0, mine = 0;
    __builtin_memcpy(&own, &value, sizeof(T));
    for (unsigned long long left = __activemask(); left;) {
        bool is_like = from_lane(own, __builtin_ctzll(left)) == own;
        unsigned long long alike = __ballot(is_like);
        mine = is_like ? alike : mine;
        left &= ~alike;
    }
    return mine;
}

// `source` is the lane to read, from this `lane` and its `rank` in a segment of `width`.
#define WL_SOURCE_LANE(name, source)                                \
    WL_DEVICE unsigned lane_of_##name(unsigned which, unsigned width) { \
        unsigned lane = __lane_id(), rank = lane & (width - 1);     \
        return source;                                              \
    }
WL_SOURCE_LANE(shfl, lane - rank + (which & (width - 1)))
WL_SOURCE_LANE(shfl_up, rank < which ? lane : lane - which)
WL_SOURCE_LANE(shfl_down, rank + which >= width ? lane : lane + which)
WL_SOURCE_LANE(shfl_xor, (lane ^ which) >= lane - rank + width ? lane : lane ^ which)
}  // namespace __wl

#define WL_EACH_HIP_SHUFFLE(family, T) \
    family(shfl, int, T) family(shfl_up, unsigned int, T) family(shfl_down, unsigned int, T) family(shfl_xor, int, T)
#define WL_HIP_SHUFFLE(name, Lane, T)                                                          \
    WL_DEVICE T __##name(T value, Lane which, int width = __builtin_amdgcn_wavefrontsize()) {  \
        return __wl::from_lane(value, __wl::lane_of_##name(which, width));                     \
    }
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, int)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, unsigned int)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, long)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, unsigned long)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, long long)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, unsigned long long)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, float)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, double)

// A wave runs in step, so a mask adds nothing. It must have 64 bits.
// HIP 6 declares these on request, and HIP 7 unless asked not to.
#define WL_SYNC __wl_unless("HIP_DISABLE_WARP_SYNC_BUILTINS") WL_DEVICE
#define WL_WIDE typename __wl::only_if<sizeof(Mask) == 8, int>::type = 0
#define WL_SYNC_SHUFFLE(name, Lane, unused)                                                                   \
    template <class Mask, class T, WL_WIDE>                                                                   \
    WL_SYNC T __##name##_sync(Mask mask, T value, Lane which, int width = __builtin_amdgcn_wavefrontsize()) { \
        return __wl::from_lane(value, __wl::lane_of_##name(which, width));                       \
    }
WL_EACH_HIP_SHUFFLE(WL_SYNC_SHUFFLE, )
template <class Mask, WL_WIDE> WL_SYNC unsigned long long __ballot_sync(Mask mask, int vote) { return __ballot(vote) & mask; }
template <class Mask, WL_WIDE> WL_SYNC int __any_sync(Mask mask, int vote) { return __ballot_sync(mask, vote) != 0; }
template <class Mask, WL_WIDE> WL_SYNC int __all_sync(Mask mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
template <class T> WL_SYNC unsigned long long __match_any(T value) { return __wl::lanes_like(value); }
template <class T> WL_SYNC unsigned long long __match_all(T value, int *are_alike) {
    *are_alike = __wl::lanes_like(value) == __activemask();
    return *are_alike ? __activemask() : 0;
}
template <class Mask, class T, WL_WIDE> WL_SYNC unsigned long long __match_any_sync(Mask mask, T value) {
    return __match_any(value) & mask;
}
template <class Mask, class T, WL_WIDE> WL_SYNC unsigned long long __match_all_sync(Mask mask, T value, int *are_alike) {
    return __match_all(value, are_alike);
}
// These take the calls that nothing else does, so that a project's own version still wins.
namespace __wl {
WL_HD constexpr bool has_sync_functions(long) { return false; }
__wl_unless("HIP_DISABLE_WARP_SYNC_BUILTINS") WL_HD constexpr bool has_sync_functions(int) { return true; }
}  // namespace __wl
#define WL_NARROW_MASK(name)                                                                            \
    template <int Zero = 0> WL_DEVICE int name(...) {                                                   \
        static_assert(__wl::has_sync_functions(Zero), "HIP_DISABLE_WARP_SYNC_BUILTINS takes it away");  \
        static_assert(!__wl::has_sync_functions(Zero), "in HIP the mask must have 64 bits, as `~0ull` does"); \
        return 0;                                                                                       \
    }
WL_NARROW_MASK(__shfl_sync) WL_NARROW_MASK(__shfl_up_sync) WL_NARROW_MASK(__shfl_down_sync)
WL_NARROW_MASK(__shfl_xor_sync) WL_NARROW_MASK(__ballot_sync) WL_NARROW_MASK(__any_sync) WL_NARROW_MASK(__all_sync)
WL_NARROW_MASK(__match_any_sync) WL_NARROW_MASK(__match_all_sync)
// HIP 7 has it. As a template, it yields to the function that projects write for HIP 6.
template <class Mask = unsigned long long> WL_SYNC void __syncwarp(Mask mask = ~Mask()) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
