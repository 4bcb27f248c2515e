#pragma once
#include <__wl/cccl/cub_storage.h>
#include <__wl/warp.h>
#include <cub/version.cuh>
#include <__wl/cccl/extrema.h>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

// What CUB 3, in CUDA 13, took away.
#define WL_CUB_2 __wl_declared("!cuda13.0+")

namespace __wl {
// A KeyValuePair is trivial to construct only from CUDA 13 on. Each has a base of its own, which so takes no room.
struct before_13 {};
template <class Pair, class Release> struct construction {};
template <class Pair> struct construction<Pair, before_13> {
    WL_HD construction() {}
};
__wl_declared("cuda13.0+") typedef void release_of_pairs;
__wl_declared("!cuda13.0+") typedef before_13 release_of_pairs;
}

namespace cub {
struct NullType {};

template <int N> struct WL_CUB_2 Int2Type {
    enum { VALUE = N };
};

template <int N> struct PowerOfTwo {
    enum { VALUE = (N & (N - 1)) == 0 };
};

// Rounds up.
template <int N> struct Log2 {
    enum { VALUE = N <= 1 ? 0 : 32 - __builtin_clz(unsigned(N - 1)) };
};

template <class K, class V> struct KeyValuePair : __wl::construction<KeyValuePair<K, V>, __wl::release_of_pairs> {
    typedef K Key;
    typedef V Value;
    K key;
    V value;

    KeyValuePair() = default;
    WL_HD KeyValuePair(const K &first, const V &second) : key(first), value(second) {}
    WL_HD bool operator!=(const KeyValuePair &other) const { return key != other.key || value != other.value; }
};

template <class T> struct Uninitialized {
    __wl::raw_array<T, 1> storage;
    WL_DEVICE T &Alias() { return storage[0]; }
};

template <class T> struct WL_CUB_2 FpLimits {
    static WL_HD T Max() { return cuda::std::numeric_limits<T>::max(); }
    static WL_HD T Lowest() { return cuda::std::numeric_limits<T>::lowest(); }
};

WL_CUB_2 WL_DEVICE unsigned LaneId() { return __wl::lane(); }
WL_CUB_2 WL_DEVICE unsigned LaneMaskLt() { return __wl::lanes_below(); }
WL_CUB_2 WL_DEVICE void CTA_SYNC() { __syncthreads(); }

WL_DEVICE int RowMajorTid(int x, int y, int z) {
    return (z == 1 ? 0 : threadIdx.z * x * y) + (y == 1 ? 0 : threadIdx.y * x) + threadIdx.x;
}

template <int Width, class T> WL_DEVICE T ShuffleIndex(T value, int lane, unsigned mask) {
    return __wl::shuffle(mask, value, lane, Width);
}
}

// The two constructors of a block-wide primitive. Without storage from the caller, it has shared memory of its own.
#define WL_BLOCK_PRIMITIVE(Name) \
private: \
    static constexpr int threads = X * Y * Z; \
    TempStorage &storage; \
    template <class Item> WL_DEVICE Item *shared() { return storage.template __as<Item>(); } \
    static WL_DEVICE int rank() { return RowMajorTid(X, Y, Z); } \
    static WL_DEVICE TempStorage &own_storage() { \
        __shared__ TempStorage own; \
        return own; \
    } \
\
public: \
    WL_DEVICE Name() : storage(own_storage()) {} \
    WL_DEVICE Name(TempStorage &given) : storage(given) {}

// The last template parameters of a block-wide primitive. CUB 2 still accepts an architecture there.
#define WL_BLOCK_SHAPE int Y = 1, int Z = 1, int LegacyArchitecture = 0
