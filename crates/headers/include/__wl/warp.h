// What cooperative groups and CUB share: a thread's place in its block, and shuffles of any trivially copyable type.
#pragma once
#include <type_traits>

namespace __wl {
inline constexpr unsigned all_lanes = 0xffffffff;

WL_DEVICE unsigned lane() { return __nvvm_read_ptx_sreg_laneid(); }
WL_DEVICE unsigned lanes_below() { return __nvvm_read_ptx_sreg_lanemask_lt(); }
WL_DEVICE unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

// The lanes of the aligned run of `width`, a power of two, that holds this one.
WL_DEVICE unsigned tile_lanes(unsigned width) { return width == 32 ? all_lanes : ((1u << width) - 1) << (lane() & -width); }

// Shared memory for objects whose constructors must not run.
template <class T, int Count> struct raw_array {
    alignas(T) unsigned char bytes[Count * sizeof(T)];
    WL_DEVICE T &operator[](int index) { return reinterpret_cast<T *>(bytes)[index]; }
};

#define WL_SHUFFLE(name, move) \
    template <class T> WL_DEVICE T name(unsigned mask, T value, unsigned which, int width = 32) { \
        if constexpr (std::is_arithmetic<T>::value && (sizeof(T) == 4 || sizeof(T) == 8)) { \
            return move(mask, value, which, width); \
        } else { \
            unsigned words[(sizeof(T) + 3) / 4] = {}; \
            __builtin_memcpy(words, &value, sizeof(T)); \
            for (unsigned i = 0; i < (sizeof(T) + 3) / 4; ++i) words[i] = move(mask, words[i], which, width); \
            __builtin_memcpy(&value, words, sizeof(T)); \
            return value; \
        } \
    }
WL_SHUFFLE(shuffle, __shfl_sync)
WL_SHUFFLE(shuffle_up, __shfl_up_sync)
WL_SHUFFLE(shuffle_down, __shfl_down_sync)
WL_SHUFFLE(shuffle_xor, __shfl_xor_sync)
}
