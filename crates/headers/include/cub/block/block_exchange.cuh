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

// Sends item `i` to place `to`, then takes item `i` from place `from`.
#define WL_EXCHANGE(to, from) \
    for (int i = 0; i < Items; ++i) storage.tile[to] = in[i]; \
    __syncthreads(); \
    for (int i = 0; i < Items; ++i) out[i] = storage.tile[WL_PLACE(from)];

#define WL_REARRANGE(name, before, after) \
    template <class U> WL_DEVICE void name(const T (&in)[Items], U (&out)[Items]) { WL_EXCHANGE(WL_PLACE(before), after) } \
    WL_DEVICE void name(T (&items)[Items]) { name(items, items); }

#define WL_SCATTER(name, after) \
    template <class U, class Place> WL_DEVICE void name(const T (&in)[Items], U (&out)[Items], Place (&places)[Items]) { \
        WL_EXCHANGE(places[i], after) \
    } \
    template <class Place> WL_DEVICE void name(T (&items)[Items], Place (&places)[Items]) { name(items, items, places); }

namespace cub {
template <class T, int X, int Items, bool TimeSlicing = false, WL_BLOCK_SHAPE> class BlockExchange {
public:
    struct TempStorage {
        __wl::raw_array<T, X * Y * Z * Items> tile;
    };
    WL_BLOCK_PRIMITIVE(BlockExchange)

    WL_REARRANGE(BlockedToStriped, blocked, striped)
    WL_REARRANGE(StripedToBlocked, striped, blocked)
    WL_REARRANGE(BlockedToWarpStriped, blocked, warp_striped)
    WL_REARRANGE(WarpStripedToBlocked, warp_striped, blocked)
    WL_SCATTER(ScatterToBlocked, blocked)
    WL_SCATTER(ScatterToStriped, striped)
};
}
