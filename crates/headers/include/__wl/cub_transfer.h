// CUB's loads and stores of a tile. The algorithms that transpose through shared memory give the same items as
// the direct one, so that is what they do here.
#pragma once
#include <cub/block/block_exchange.cuh>

// For a class with `threads`, `rank()` and `Items`. Only the first `valid` places of the tile are touched.
#define WL_TILE_PLACE(striped_algorithm) (Algorithm == striped_algorithm ? WL_PLACE(striped) : WL_PLACE(blocked))

#define WL_TILE_LOADS(striped_algorithm) \
    template <class Source> WL_DEVICE void Load(Source tile, T (&items)[Items]) { \
        for (int i = 0; i < Items; ++i) items[i] = tile[WL_TILE_PLACE(striped_algorithm)]; \
    } \
    template <class Source> WL_DEVICE void Load(Source tile, T (&items)[Items], int valid) { \
        for (int i = 0; i < Items; ++i) \
            if (WL_TILE_PLACE(striped_algorithm) < valid) items[i] = tile[WL_TILE_PLACE(striped_algorithm)]; \
    } \
    template <class Source, class U> WL_DEVICE void Load(Source tile, T (&items)[Items], int valid, U padding) { \
        for (int i = 0; i < Items; ++i) items[i] = padding; \
        Load(tile, items, valid); \
    }

#define WL_TILE_STORES(striped_algorithm) \
    template <class Target> WL_DEVICE void Store(Target tile, T (&items)[Items]) { \
        for (int i = 0; i < Items; ++i) tile[WL_TILE_PLACE(striped_algorithm)] = items[i]; \
    } \
    template <class Target> WL_DEVICE void Store(Target tile, T (&items)[Items], int valid) { \
        for (int i = 0; i < Items; ++i) \
            if (WL_TILE_PLACE(striped_algorithm) < valid) tile[WL_TILE_PLACE(striped_algorithm)] = items[i]; \
    }

#define WL_TRANSFER(Name, KIND, members) \
    enum Block##Name##Algorithm { \
        BLOCK_##KIND##_DIRECT, \
        BLOCK_##KIND##_STRIPED, \
        BLOCK_##KIND##_VECTORIZE, \
        BLOCK_##KIND##_TRANSPOSE, \
        BLOCK_##KIND##_WARP_TRANSPOSE, \
        BLOCK_##KIND##_WARP_TRANSPOSE_TIMESLICED \
    }; \
    template <class T, int X, int Items, Block##Name##Algorithm Algorithm = BLOCK_##KIND##_DIRECT, WL_BLOCK_SHAPE> \
    class Block##Name { \
    public: \
        struct TempStorage {}; \
        WL_BLOCK_PRIMITIVE(Block##Name) \
        members(BLOCK_##KIND##_STRIPED) \
    }; \
\
    enum Warp##Name##Algorithm { WARP_##KIND##_DIRECT, WARP_##KIND##_STRIPED, WARP_##KIND##_VECTORIZE, WARP_##KIND##_TRANSPOSE }; \
    template <class T, int Items, Warp##Name##Algorithm Algorithm = WARP_##KIND##_DIRECT, int Lanes = 32, int LegacyArchitecture = 0> \
    class Warp##Name { \
        static constexpr int threads = Lanes; \
        static WL_DEVICE int rank() { return __wl::lane() % Lanes; } \
\
    public: \
        struct TempStorage {}; \
        WL_DEVICE Warp##Name() {} \
        WL_DEVICE Warp##Name(TempStorage &) {} \
        members(WARP_##KIND##_STRIPED) \
    };

// The free functions, which take the thread's rank.
#define WL_DIRECT_TRANSFER(Name, head, place) \
    template <WL_UNWRAP head class T, int Items, class Source> \
    WL_DEVICE void LoadDirect##Name(int rank, Source tile, T (&items)[Items], int valid = 0x7fffffff) { \
        for (int i = 0; i < Items; ++i) \
            if (place < valid) items[i] = tile[place]; \
    } \
    template <WL_UNWRAP head class T, class U, int Items, class Source> \
    WL_DEVICE void LoadDirect##Name(int rank, Source tile, T (&items)[Items], int valid, U padding) { \
        for (int i = 0; i < Items; ++i) items[i] = place < valid ? T(tile[place]) : T(padding); \
    } \
    template <WL_UNWRAP head class T, int Items, class Target> \
    WL_DEVICE void StoreDirect##Name(int rank, Target tile, T (&items)[Items], int valid = 0x7fffffff) { \
        for (int i = 0; i < Items; ++i) \
            if (place < valid) tile[place] = items[i]; \
    }

namespace cub {
WL_TRANSFER(Load, LOAD, WL_TILE_LOADS)
WL_TRANSFER(Store, STORE, WL_TILE_STORES)
WL_DIRECT_TRANSFER(Blocked, (), rank * Items + i)
WL_DIRECT_TRANSFER(Striped, (int Threads, ), i * Threads + rank)
}
