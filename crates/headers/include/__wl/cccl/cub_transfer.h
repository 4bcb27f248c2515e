// CUB's loads and stores of a tile. The transposing ones touch memory in stripes, and rearrange in shared memory.
#pragma once
#include <cub/block/block_exchange.cuh>

// For a class with `threads`, `rank()`, `Items`, the arrangement `in_memory` and `rearrange`. Only the first
// `valid` places of the tile are touched.
#define WL_TILE_PLACE __wl::place_in_tile<threads, Items>(in_memory, rank(), i)
#define WL_TILE_LOADS \
    template <class Source> WL_DEVICE void Load(Source tile, T (&items)[Items]) { \
        for (int i = 0; i < Items; ++i) items[i] = tile[WL_TILE_PLACE]; \
        rearrange<true>(items); \
    } \
    template <class Source> WL_DEVICE void Load(Source tile, T (&items)[Items], int valid) { \
        for (int i = 0; i < Items; ++i) \
            if (WL_TILE_PLACE < valid) items[i] = tile[WL_TILE_PLACE]; \
        rearrange<true>(items); \
    } \
    template <class Source, class U> WL_DEVICE void Load(Source tile, T (&items)[Items], int valid, U padding) { \
        for (int i = 0; i < Items; ++i) items[i] = padding; \
        Load(tile, items, valid); \
    }
#define WL_TILE_STORES \
    template <class Target> WL_DEVICE void Store(Target tile, T (&items)[Items]) { \
        rearrange<false>(items); \
        for (int i = 0; i < Items; ++i) tile[WL_TILE_PLACE] = items[i]; \
    } \
    template <class Target> WL_DEVICE void Store(Target tile, T (&items)[Items], int valid) { \
        rearrange<false>(items); \
        if (has_store_barrier) __syncthreads(); \
        for (int i = 0; i < Items; ++i) \
            if (WL_TILE_PLACE < valid) tile[WL_TILE_PLACE] = items[i]; \
    }

// `spare` is what CUB keeps behind the exchange's storage.
#define WL_TRANSFER(Name, KIND, members, spare) \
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
        static constexpr bool transposes = Algorithm >= BLOCK_##KIND##_TRANSPOSE, has_store_barrier = transposes; \
        static constexpr bool by_warps = Algorithm > BLOCK_##KIND##_TRANSPOSE; \
        static constexpr bool time_sliced = Algorithm == BLOCK_##KIND##_WARP_TRANSPOSE_TIMESLICED; \
        static constexpr __wl::arrangement in_memory = by_warps ? __wl::arrangement::warp_striped \
            : transposes || Algorithm == BLOCK_##KIND##_STRIPED ? __wl::arrangement::striped : __wl::arrangement::blocked; \
        template <bool Loading> WL_DEVICE void rearrange(T (&items)[Items]) { \
            if constexpr (transposes) { \
                typedef BlockExchange<T, X, Items, time_sliced, Y, Z> Exchange; \
                Exchange exchange(*shared<typename Exchange::TempStorage>()); \
                if constexpr (Loading && by_warps) exchange.WarpStripedToBlocked(items); \
                else if constexpr (Loading) exchange.StripedToBlocked(items); \
                else if constexpr (by_warps) exchange.BlockedToWarpStriped(items); \
                else exchange.BlockedToStriped(items); \
            } \
        } \
\
        WL_TEMP_STORAGE(transposes ? (__wl::block_exchange_storage(WL_ITEM, X * Y * Z, Items, time_sliced) spare).in_words() \
                                   : __wl::no_storage) \
        WL_BLOCK_PRIMITIVE(Block##Name) \
        members \
    }; \
\
    enum Warp##Name##Algorithm { WARP_##KIND##_DIRECT, WARP_##KIND##_STRIPED, WARP_##KIND##_VECTORIZE, WARP_##KIND##_TRANSPOSE }; \
    template <class T, int Items, Warp##Name##Algorithm Algorithm = WARP_##KIND##_DIRECT, int Lanes = 32, int LegacyArchitecture = 0> \
    class Warp##Name { \
        static constexpr int threads = Lanes; \
        static constexpr bool transposes = Algorithm == WARP_##KIND##_TRANSPOSE, has_store_barrier = false; \
        static constexpr __wl::arrangement in_memory = \
            transposes || Algorithm == WARP_##KIND##_STRIPED ? __wl::arrangement::striped : __wl::arrangement::blocked; \
        T *tile_of_warp = nullptr; \
        static WL_DEVICE int rank() { return __wl::lane() % Lanes; } \
        template <bool Loading> WL_DEVICE void rearrange(T (&items)[Items]) { \
            if constexpr (transposes) { \
                for (int i = 0; i < Items; ++i) tile_of_warp[Loading ? WL_PLACE(striped) : WL_PLACE(blocked)] = items[i]; \
                __syncwarp(__wl::tile_lanes(Lanes)); \
                for (int i = 0; i < Items; ++i) items[i] = tile_of_warp[Loading ? WL_PLACE(blocked) : WL_PLACE(striped)]; \
            } \
        } \
\
        WL_TEMP_STORAGE(transposes ? __wl::warp_exchange_storage(WL_ITEM, Lanes, Items) : __wl::no_storage) \
        WL_DEVICE Warp##Name() { \
            __shared__ TempStorage own; \
            if (transposes) tile_of_warp = own.template __as<T>(); \
        } \
        WL_DEVICE Warp##Name(TempStorage &given) : tile_of_warp(given.template __as<T>()) {} \
        members \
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
WL_TRANSFER(Load, LOAD, WL_TILE_LOADS, )
WL_TRANSFER(Store, STORE, WL_TILE_STORES, + __wl::footprint_of<int>)
WL_DIRECT_TRANSFER(Blocked, (), rank * Items + i)
WL_DIRECT_TRANSFER(Striped, (int Threads, ), i * Threads + rank)
}
