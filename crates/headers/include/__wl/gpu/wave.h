// HIP's votes and shuffles on AMD, where a wave has 32 or 64 lanes.
#pragma once
#include <__wl/macros.h>

#define WL_WAVE __wl_needs("amd") WL_DEVICE

namespace __wl {
WL_WAVE unsigned wave_lane() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
WL_WAVE unsigned long long wave_ballot(int vote) { return __builtin_amdgcn_ballot_w64(vote != 0); }
WL_WAVE int wave_any(int vote) { return wave_ballot(vote) != 0; }
WL_WAVE int wave_all(int vote) { return wave_ballot(!vote) == 0; }

template <class T> WL_WAVE T from_lane(T value, unsigned lane) {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (int &word : words) word = __builtin_amdgcn_ds_bpermute(4 * lane, word);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
}

// `source` is the lane to read, from this `lane` and its `rank` in a segment of `width`.
#define WL_WAVE_SHUFFLE(name, source) \
    template <class T> WL_WAVE T name(T value, unsigned which, unsigned width = __builtin_amdgcn_wavefrontsize()) { \
        unsigned lane = wave_lane(), rank = lane & (width - 1); \
        return __wl::from_lane(value, source); \
    }
WL_WAVE_SHUFFLE(wave_shuffle, lane - rank + (which & (width - 1)))
WL_WAVE_SHUFFLE(wave_shuffle_up, rank < which ? lane : lane - which)
WL_WAVE_SHUFFLE(wave_shuffle_down, rank + which >= width ? lane : lane + which)
WL_WAVE_SHUFFLE(wave_shuffle_xor, (lane ^ which) >= lane - rank + width ? lane : lane ^ which)
}
