// <hip/hip_cooperative_groups.h> on AMD.
#pragma once
#include <__wl/hip/bits.h>
#include <__wl/hip/threads.h>
#include <__wl/hip/wave.h>

namespace __wl {
WL_DEVICE unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
WL_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
WL_DEVICE void sync_lanes() { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); }
}  // namespace __wl

namespace cooperative_groups {
class thread_group {
protected:
    unsigned __size, __rank;
    // Lanes of one wave run in step, and need no barrier.
    bool __is_block;

public:
    WL_DEVICE thread_group(unsigned size, unsigned rank, bool is_block) : __size(size), __rank(rank), __is_block(is_block) {}
    WL_DEVICE unsigned size() const { return __size; }
    WL_DEVICE unsigned thread_rank() const { return __rank; }
    WL_DEVICE bool is_valid() const { return true; }
    WL_DEVICE void sync() const { __is_block ? __syncthreads() : __wl::sync_lanes(); }
};

class thread_block : public thread_group {
public:
    WL_DEVICE thread_block() : thread_group(size(), thread_rank(), true) {}
    static WL_DEVICE unsigned size() { return __wl::block_size(); }
    static WL_DEVICE unsigned thread_rank() { return __wl::rank_in_block(); }
    static WL_DEVICE void sync() { __syncthreads(); }
    static WL_DEVICE dim3 group_index() { return blockIdx; }
    static WL_DEVICE dim3 thread_index() { return threadIdx; }
    WL_DEVICE dim3 group_dim() const { return blockDim; }
};

// Grids meet through the runtime's own memory, so `compile` cannot make one.
class grid_group : public thread_group {
public:
    __device__ dim3 group_dim() const;
};
class multi_grid_group : public thread_group {
public:
    __device__ unsigned num_grids() const;
    __device__ unsigned grid_rank() const;
};
__device__ grid_group this_grid();
__device__ multi_grid_group this_multi_grid();

class tiled_group : public thread_group {
protected:
    unsigned __tile, __tiles;

public:
    WL_DEVICE tiled_group(const thread_group &parent, unsigned size)
        : thread_group(size, parent.thread_rank() % size, false), __tile(parent.thread_rank() / size),
          __tiles((parent.size() + size - 1) / size) {}
    WL_DEVICE unsigned meta_group_rank() const { return __tile; }
    WL_DEVICE unsigned meta_group_size() const { return __tiles; }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public tiled_group {
    static_assert(Size > 0 && (Size & (Size - 1)) == 0 && Size <= warpSize, "a tile's size is a power of two, up to that of a wave");
    WL_DEVICE unsigned long long __own(unsigned long long lanes) const { return lanes >> (__lane_id() & ~(Size - 1)) & ~0ull >> (64 - Size); }

public:
    WL_DEVICE explicit thread_block_tile(const thread_group &parent) : tiled_group(parent, Size) {}
    template <class Other> WL_DEVICE thread_block_tile(const thread_block_tile<Size, Other> &same) : tiled_group(same) {}
    static WL_DEVICE constexpr unsigned size() { return Size; }
#define WL_TILE_SHUFFLE(name, Lane, unused) \
    template <class T> WL_DEVICE T name(T value, Lane which) const { return __wl::from_lane(value, __wl::lane_of_##name(which, Size)); }
    WL_EACH_HIP_SHUFFLE(WL_TILE_SHUFFLE, )
    WL_DEVICE unsigned long long ballot(int vote) const { return __own(__ballot(vote)); }
    WL_DEVICE int any(int vote) const { return ballot(vote) != 0; }
    WL_DEVICE int all(int vote) const { return ballot(!vote) == 0; }
    template <class T> WL_DEVICE unsigned long long match_any(T value) const { return __own(__wl::lanes_like(value)); }
    template <class T> WL_DEVICE unsigned long long match_all(T value, int &are_alike) const {
        are_alike = match_any(value) == ballot(1);
        return are_alike ? ballot(1) : 0;
    }
};

class coalesced_group : public thread_group {
    unsigned long long __lanes;
    template <class T> WL_DEVICE T __from(T value, unsigned rank) const {
        unsigned long long lanes = __lanes;
        for (unsigned left = rank < __size ? rank : __rank; left; --left) lanes &= lanes - 1;
        return __wl::from_lane(value, __builtin_ctzll(lanes));
    }

public:
    WL_DEVICE explicit coalesced_group(unsigned long long lanes)
        : thread_group(__popcll(lanes), __popcll(lanes & __lanemask_lt()), false), __lanes(lanes) {}
    template <class T> WL_DEVICE T shfl(T value, int rank) const { return __from(value, rank % __size); }
    template <class T> WL_DEVICE T shfl_down(T value, unsigned delta) const { return __from(value, __rank + delta); }
    template <class T> WL_DEVICE T shfl_up(T value, unsigned delta) const { return __from(value, __rank - delta); }
    WL_DEVICE int any(int vote) const { return (__ballot(vote) & __lanes) != 0; }
    WL_DEVICE int all(int vote) const { return !any(!vote); }
    __device__ unsigned long long ballot(int vote) const;
    template <class T> __device__ unsigned long long match_any(T value) const;
    template <class T> __device__ unsigned long long match_all(T value, int &are_alike) const;
    __device__ unsigned meta_group_rank() const;
    __device__ unsigned meta_group_size() const;
};

WL_DEVICE thread_group this_thread() { return thread_group(1, 0, false); }
WL_DEVICE thread_block this_thread_block() { return thread_block(); }
WL_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
WL_DEVICE thread_group tiled_partition(const thread_group &parent, unsigned size) { return tiled_group(parent, size); }
WL_DEVICE tiled_group tiled_partition(const tiled_group &parent, unsigned size) { return tiled_group(parent, size); }
__device__ coalesced_group tiled_partition(const coalesced_group &parent, unsigned size);
template <class Group> __device__ coalesced_group binary_partition(const Group &parent, bool side);
template <unsigned Size, class Parent> WL_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(static_cast<const thread_group &>(parent));
}

template <class Group> WL_DEVICE unsigned group_size(const Group &group) { return group.size(); }
template <class Group> WL_DEVICE unsigned thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> WL_DEVICE bool is_valid(const Group &group) { return group.is_valid(); }
template <class Group> WL_DEVICE void sync(const Group &group) { group.sync(); }
}  // namespace cooperative_groups
