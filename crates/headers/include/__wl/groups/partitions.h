// Ways to split a group.
#pragma once
#include <__wl/groups/tiles.h>

namespace cooperative_groups {
template <unsigned Size, class Parent> WL_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    if constexpr (Size > 32) {
        // The first sync lets stragglers leave the barrier of an earlier partition before its counter is reset.
        parent.sync();
        if (__wl::rank_in_block() % Size == 0) *__wl::tile_counter(Size) = 0;
        parent.sync();
    }
    return thread_block_tile<Size, Parent>(parent.thread_rank() / Size, (parent.num_threads() + Size - 1) / Size);
}

WL_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size) {
    unsigned tile = parent.thread_rank() / size, mask = 0, rank = 0;
    for (unsigned left = parent.__members; left; left &= left - 1, ++rank)
        if (rank / size == tile) mask |= left & -left;
    return coalesced_group(mask, tile, (parent.size() + size - 1) / size);
}

// `size` is a power of two up to 32. The last tile of a block may be short.
WL_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size) {
    if (parent.__kind == __wl::group_kind::lanes) return tiled_partition(coalesced_group(parent.__members, 0, 1), size);
    unsigned from_this_warp = __wl::block_size() - __wl::rank_in_block() / 32 * 32;
    unsigned present = from_this_warp < 32 ? (1u << from_this_warp) - 1 : __wl::all_lanes;
    return thread_group(__wl::group_kind::lanes, __wl::tile_lanes(size) & present);
}

template <class Self> WL_DEVICE coalesced_group binary_partition(const __wl::lane_group<Self> &parent, bool side) {
    unsigned chosen = __ballot_sync(parent.__members, side) & parent.__members;
    if (chosen == 0 || chosen == parent.__members) return coalesced_group(parent.__members, 0, 1);
    return coalesced_group(side ? chosen : parent.__members & ~chosen, side, 2);
}

// A caller may name the tile's size.
template <unsigned Size, class Parent>
WL_DEVICE coalesced_group binary_partition(const thread_block_tile<Size, Parent> &parent, bool side) {
    return binary_partition(coalesced_group(parent.__members, 0, 1), side);
}

// The parts are numbered in the order of their first lanes.
template <class Self, class Label>
__wl_declared("sm_70+") WL_DEVICE coalesced_group labeled_partition(const __wl::lane_group<Self> &parent, Label label) {
    unsigned peers;
    if constexpr (sizeof(Label) > 4)
        peers = __match_any_sync(parent.__members, (unsigned long long)label);
    else
        peers = __match_any_sync(parent.__members, (unsigned)label);
    unsigned leaders = __ballot_sync(parent.__members, (peers & __wl::lanes_below()) == 0) & parent.__members;
    return coalesced_group(peers, __builtin_popcount(leaders & ((peers & -peers) - 1)), __builtin_popcount(leaders));
}

template <class Group, class F, class... Args> WL_DEVICE void invoke_one(const Group &group, F &&f, Args &&...args) {
    if (group.thread_rank() == 0) f(static_cast<Args &&>(args)...);
}

template <class Group, class F, class... Args> WL_DEVICE auto invoke_one_broadcast(const Group &group, F &&f, Args &&...args) {
    std::decay_t<decltype(f(static_cast<Args &&>(args)...))> result{};
    if (group.thread_rank() == 0) result = f(static_cast<Args &&>(args)...);
    return group.shfl(result, 0);
}
}
