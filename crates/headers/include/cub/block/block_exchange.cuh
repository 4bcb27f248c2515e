// Rearranges the items of a block's threads through shared memory.
#pragma once
#include <cub/util_type.cuh>

namespace __wl {
// Where item `i` of thread `rank` stands in a tile.
enum class arrangement { blocked, striped, warp_striped };

template <int Threads, int Items> WL_DEVICE int place_in_tile(arrangement how, int rank, int i) {
    if (how == arrangement::blocked) return rank * Items + i;
    if (how == arrangement::striped) return i * Threads + rank;
    constexpr int width = Threads < 32 ? Threads : 32;
    return rank / width * width * Items + i * width + rank % width;
}
}

#define WL_PLACE(how) __wl::place_in_tile<threads, Items>(__wl::arrangement::how, rank(), i)

// Sends item `i` to place `to`, then takes item `i` from place `from`. With time slicing there is room for
// one warp's part of the tile at a time.
#define WL_EXCHANGE(to, from, within_warps) \
    if constexpr (TimeSlicing) { \
        constexpr int slice = __wl::at_most_a_warp(threads) * Items; \
        __wl::raw_array<T, Items> taken; \
        for (int start = 0; start < threads * Items; start += slice) { \
            __syncthreads(); \
            for (int i = 0; i < Items; ++i) \
                if (unsigned(to - start) < slice) shared<T>()[to - start] = in[i]; \
            __syncthreads(); \
            for (int i = 0; i < Items; ++i) \
                if (unsigned(WL_PLACE(from) - start) < slice) taken[i] = shared<T>()[WL_PLACE(from) - start]; \
        } \
        for (int i = 0; i < Items; ++i) out[i] = taken[i]; \
    } else { \
        for (int i = 0; i < Items; ++i) shared<T>()[spread(to)] = in[i]; \
        if constexpr (within_warps) __syncwarp(); \
        else __syncthreads(); \
        for (int i = 0; i < Items; ++i) out[i] = shared<T>()[spread(WL_PLACE(from))]; \
    }
#define WL_REARRANGE(name, before, after, within_warps) \
    template <class U> WL_DEVICE void name(const T (&in)[Items], U (&out)[Items]) { \
        WL_EXCHANGE(WL_PLACE(before), after, within_warps) \
    } \
    WL_DEVICE void name(T (&items)[Items]) { name(items, items); }

#define WL_SCATTER(name, after) \
    template <class U, class Place> WL_DEVICE void name(const T (&in)[Items], U (&out)[Items], Place (&places)[Items]) { \
        WL_EXCHANGE(places[i], after, false) \
    } \
    template <class Place> WL_DEVICE void name(T (&items)[Items], Place (&places)[Items]) { name(items, items, places); }

namespace cub {
template <class T, int X, int Items, bool TimeSlicing = false, WL_BLOCK_SHAPE> class BlockExchange {
public:
    WL_TEMP_STORAGE(__wl::block_exchange_storage(WL_ITEM, X * Y * Z, Items, TimeSlicing))
    WL_BLOCK_PRIMITIVE(BlockExchange)

    WL_REARRANGE(BlockedToStriped, blocked, striped, false)
    WL_REARRANGE(StripedToBlocked, striped, blocked, false)
    WL_REARRANGE(BlockedToWarpStriped, blocked, warp_striped, true)
    WL_REARRANGE(WarpStripedToBlocked, warp_striped, blocked, true)
    WL_SCATTER(ScatterToBlocked, blocked)
    WL_SCATTER(ScatterToStriped, striped)

private:
    static WL_DEVICE int spread(int place) { return __wl::padded_tile(place, Items); }
};
}
