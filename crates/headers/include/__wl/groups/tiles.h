// Aligned runs of a block's threads, whose size is a constant power of two.
#pragma once
#include <__wl/groups/lanes.h>

namespace __wl {
template <unsigned Size> class warp_tile : public lane_group<warp_tile<Size>> {
public:
    WL_DEVICE warp_tile(unsigned meta_rank, unsigned meta_size) : lane_group<warp_tile>(tile_lanes(Size), meta_rank, meta_size) {}

    static WL_DEVICE constexpr unsigned num_threads() { return Size; }
    static WL_DEVICE constexpr unsigned size() { return Size; }
    static WL_DEVICE unsigned thread_rank() { return lane() % Size; }

    // The mask is worked out again, so that it is a constant also behind a reference.
    static WL_DEVICE void sync() { __syncwarp(tile_lanes(Size)); }
    template <class T> WL_DEVICE T shfl(T value, int rank) const { return shuffle(tile_lanes(Size), value, rank, Size); }
    template <class T> WL_DEVICE T shfl_up(T value, unsigned delta) const { return shuffle_up(tile_lanes(Size), value, delta, Size); }
    template <class T> WL_DEVICE T shfl_down(T value, unsigned delta) const {
        return shuffle_down(tile_lanes(Size), value, delta, Size);
    }
    template <class T> WL_DEVICE T shfl_xor(T value, unsigned bits) const { return shuffle_xor(tile_lanes(Size), value, bits, Size); }

    static WL_DEVICE unsigned __lanes_to_ranks(unsigned lanes) { return (lanes & tile_lanes(Size)) >> (lane() & -Size); }
};

// One place for each warp of the block. A warp takes part in one collective at a time, so all tiles can share them.
template <class T> WL_DEVICE T *warp_slots() {
    __shared__ raw_array<T, 32> slots;
    return &slots[0];
}

template <unsigned Size> class multi_warp_tile : public cooperative_groups::thread_group {
    // How many of the tile's warps have `vote` set.
    WL_DEVICE unsigned count_warps(int vote) const {
        const unsigned *votes = __publish(unsigned(vote != 0), 0);
        unsigned count = 0;
        for (unsigned warp = 0; warp < Size / 32; ++warp) count += votes[warp];
        sync();
        return count;
    }

public:
    WL_DEVICE multi_warp_tile(unsigned rank, unsigned size)
        : cooperative_groups::thread_group(group_kind::warps, Size, rank, size) {}

    static WL_DEVICE constexpr unsigned num_threads() { return Size; }
    static WL_DEVICE constexpr unsigned size() { return Size; }
    static WL_DEVICE unsigned thread_rank() { return rank_in_block() % Size; }
    WL_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
    WL_DEVICE unsigned meta_group_size() const { return __meta_size; }
    static WL_DEVICE void sync() { sync_warps(Size); }

    WL_DEVICE int any(int vote) const { return count_warps(__any_sync(all_lanes, vote)) != 0; }
    WL_DEVICE int all(int vote) const { return count_warps(__all_sync(all_lanes, vote)) == Size / 32; }

    // Every member must name the same rank.
    template <class T> WL_DEVICE T shfl(T value, unsigned rank) const {
        T result = __publish(value, rank % 32)[rank % Size / 32];
        sync();
        return result;
    }

    // Shows every member the value of one lane of each warp. The caller syncs when it has read them.
    template <class T> static WL_DEVICE const T *__publish(const T &value, unsigned from_lane) {
        T *slots = warp_slots<T>();
        if (lane() == from_lane) slots[rank_in_block() / 32] = value;
        sync();
        return slots + rank_in_block() / Size * (Size / 32);
    }
};

template <unsigned Size> using tile = std::conditional_t<(Size <= 32), warp_tile<Size>, multi_warp_tile<Size>>;
}

namespace cooperative_groups {
template <unsigned Size, class Parent = void> class thread_block_tile : public __wl::tile<Size> {
    static_assert(Size != 0 && (Size & (Size - 1)) == 0 && Size <= 1024, "a tile's size is a power of two up to 1024");
    typedef __wl::tile<Size> base;

public:
    WL_DEVICE thread_block_tile(unsigned meta_rank, unsigned meta_size) : base(meta_rank, meta_size) {}
    template <class Other> WL_DEVICE thread_block_tile(const thread_block_tile<Size, Other> &other) : base(other) {}
};

WL_DEVICE thread_block_tile<1> this_thread() { return thread_block_tile<1>(0, 1); }
}
