// The groups that a launch defines (block, cluster, grid), and `thread_group`, which can stand for any group.
#pragma once
#include <__wl/warp.h>

namespace __wl {
WL_DEVICE unsigned long long volume(dim3 size) { return 1ull * size.x * size.y * size.z; }
WL_DEVICE unsigned long long flatten(dim3 at, dim3 size) { return (1ull * at.z * size.y + at.y) * size.x + at.x; }
WL_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }

// Unlike __syncthreads, it does not assume that a whole warp comes from one place in the code.
WL_DEVICE void sync_block() { __nvvm_barrier_sync(0); }

// A cooperative launch passes the address of a workspace in two environment registers. Its second word is a counter.
__device__ unsigned workspace_high() __asm("llvm.nvvm.read.ptx.sreg.envreg1");
__device__ unsigned workspace_low() __asm("llvm.nvvm.read.ptx.sreg.envreg2");
WL_DEVICE unsigned *grid_workspace() { return reinterpret_cast<unsigned *>(size_t(workspace_high()) << 32 | workspace_low()); }

// Together the blocks add 2^31 to the counter, so its top bit flips when the last one arrives.
WL_DEVICE unsigned arrive_at_grid() {
    if (!grid_workspace()) __builtin_trap();
    sync_block();
    if (rank_in_block() != 0) return 0;
    unsigned share = flatten(blockIdx, gridDim) == 0 ? 0x80000001u - unsigned(volume(gridDim)) : 1;
    __threadfence();
    return atomicAdd(grid_workspace() + 1, share);
}

WL_DEVICE void wait_for_grid(unsigned before) {
    if (rank_in_block() == 0) {
        volatile unsigned *counter = grid_workspace() + 1;
        while (((*counter ^ before) & 0x80000000u) == 0) {}
        __threadfence();
    }
    sync_block();
}

// Tiles of several warps have no hardware barrier. Each has a counter instead, which only ever grows.
WL_DEVICE unsigned *tile_counter(unsigned size) {
    // A binary heap: the tiles of one size are one level.
    __shared__ unsigned counters[32];
    return counters + (1024 + rank_in_block()) / size;
}

WL_DEVICE void sync_warps(unsigned size) {
    __syncwarp();
    if (lane() == 0) {
        unsigned warps = size / 32, *counter = tile_counter(size);
        __threadfence_block();
        unsigned goal = (atomicAdd(counter, 1u) | (warps - 1)) + 1;
        while (int(*static_cast<volatile unsigned *>(counter) - goal) < 0) {}
        __threadfence_block();
    }
    __syncwarp();
}

enum class group_kind { lanes, warps, block, cluster, grid };
}

// The groups have the sizes of NVIDIA's but other contents. They stay outside NVIDIA's inline namespace, so that
// passing one between the two compilers' code fails to link.
namespace cooperative_groups {
class alignas(8) thread_group {
public:
    __wl::group_kind __kind;
    // The mask of a group of lanes; the size of a tile of several warps.
    unsigned __members;
    unsigned __meta_rank, __meta_size;

    WL_DEVICE thread_group(__wl::group_kind kind, unsigned members, unsigned meta_rank = 0, unsigned meta_size = 1)
        : __kind(kind), __members(members), __meta_rank(meta_rank), __meta_size(meta_size) {}
    thread_group(const thread_group &) = default;
    WL_DEVICE thread_group &operator=(const thread_group &other) { return *new (this) thread_group(other); }

    WL_DEVICE unsigned long long num_threads() const {
        if (__kind == __wl::group_kind::lanes) return __builtin_popcount(__members);
        if (__kind == __wl::group_kind::warps) return __members;
        if (__kind == __wl::group_kind::block) return __wl::block_size();
        if (__wl_target("sm_90+")) {
            if (__kind == __wl::group_kind::cluster) return __wl::block_size() * __clusterSizeInBlocks();
        }
        return __wl::block_size() * __wl::volume(gridDim);
    }
    WL_DEVICE unsigned long long size() const { return num_threads(); }

    WL_DEVICE unsigned long long thread_rank() const {
        if (__kind == __wl::group_kind::lanes) return __builtin_popcount(__members & __wl::lanes_below());
        if (__kind == __wl::group_kind::warps) return __wl::rank_in_block() % __members;
        if (__kind == __wl::group_kind::block) return __wl::rank_in_block();
        if (__wl_target("sm_90+")) {
            if (__kind == __wl::group_kind::cluster) return __wl::block_size() * __clusterRelativeBlockRank() + __wl::rank_in_block();
        }
        return __wl::block_size() * __wl::flatten(blockIdx, gridDim) + __wl::rank_in_block();
    }

    WL_DEVICE void sync() const {
        if (__kind == __wl::group_kind::lanes) return __syncwarp(__members);
        if (__kind == __wl::group_kind::block) return __wl::sync_block();
        if (__kind == __wl::group_kind::warps) return __wl::sync_warps(__members);
        if (__wl_target("sm_90+")) {
            if (__kind == __wl::group_kind::cluster) {
                __cluster_barrier_arrive();
                return __cluster_barrier_wait();
            }
        }
        __wl::wait_for_grid(__wl::arrive_at_grid());
    }
};

class thread_block : public thread_group {
    void *const unused = nullptr;

public:
    struct arrival_token {};

    WL_DEVICE thread_block() : thread_group(__wl::group_kind::block, 0) {}

    static WL_DEVICE void sync() { __wl::sync_block(); }
    WL_DEVICE arrival_token barrier_arrive() const { return arrival_token(); }
    WL_DEVICE void barrier_wait(arrival_token &&) const { sync(); }

    static WL_DEVICE unsigned thread_rank() { return __wl::rank_in_block(); }
    static WL_DEVICE unsigned num_threads() { return __wl::block_size(); }
    static WL_DEVICE unsigned size() { return num_threads(); }
    static WL_DEVICE dim3 group_index() { return blockIdx; }
    static WL_DEVICE dim3 thread_index() { return threadIdx; }
    static WL_DEVICE dim3 dim_threads() { return blockDim; }
    static WL_DEVICE dim3 group_dim() { return blockDim; }
};

// Tiles of several warps bring their own shared memory, so this only has to exist.
inline namespace __v1 {
template <unsigned MaxBlockSize = 1024> struct alignas(8) block_tile_memory {};
}

WL_DEVICE thread_block this_thread_block() { return thread_block(); }
template <unsigned MaxBlockSize> WL_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
    return thread_block();
}

#define WL_CLUSTERS __wl_declared("sm_90+")

// For a group of blocks, from its `dim_blocks` and `block_index`.
#define WL_THREAD_COORDINATES \
    static WL_DEVICE dim3 dim_threads() { \
        dim3 blocks = dim_blocks(); \
        return dim3(blocks.x * blockDim.x, blocks.y * blockDim.y, blocks.z * blockDim.z); \
    } \
    static WL_DEVICE dim3 thread_index() { \
        dim3 block = block_index(); \
        return dim3(block.x * blockDim.x + threadIdx.x, block.y * blockDim.y + threadIdx.y, block.z * blockDim.z + threadIdx.z); \
    }

class WL_CLUSTERS cluster_group : public thread_group {
public:
    struct arrival_token {};

    WL_DEVICE cluster_group() : thread_group(__wl::group_kind::cluster, 0) {}

    static WL_DEVICE arrival_token barrier_arrive() {
        __cluster_barrier_arrive();
        return arrival_token();
    }
    static WL_DEVICE void barrier_wait() { __cluster_barrier_wait(); }
    static WL_DEVICE void barrier_wait(arrival_token &&) { barrier_wait(); }
    static WL_DEVICE void sync() { barrier_wait(barrier_arrive()); }

    static WL_DEVICE unsigned query_shared_rank(const void *address) { return __cluster_query_shared_rank(address); }
    template <class T> static WL_DEVICE T *map_shared_rank(T *address, int rank) {
        return static_cast<T *>(__cluster_map_shared_rank(address, rank));
    }

    static WL_DEVICE dim3 dim_blocks() { return __clusterDim(); }
    static WL_DEVICE dim3 block_index() { return __clusterRelativeBlockIdx(); }
    static WL_DEVICE unsigned num_blocks() { return __clusterSizeInBlocks(); }
    static WL_DEVICE unsigned block_rank() { return __clusterRelativeBlockRank(); }
    static WL_DEVICE unsigned num_threads() { return num_blocks() * __wl::block_size(); }
    static WL_DEVICE unsigned size() { return num_threads(); }
    static WL_DEVICE unsigned thread_rank() { return block_rank() * __wl::block_size() + __wl::rank_in_block(); }
    WL_THREAD_COORDINATES
};

WL_CLUSTERS WL_DEVICE cluster_group this_cluster() { return cluster_group(); }

class grid_group : public thread_group {
public:
    typedef unsigned arrival_token;

    WL_DEVICE grid_group() : thread_group(__wl::group_kind::grid, 0) {}

    WL_DEVICE bool is_valid() const { return __wl::grid_workspace() != nullptr; }
    WL_DEVICE arrival_token barrier_arrive() const { return __wl::arrive_at_grid(); }
    WL_DEVICE void barrier_wait(arrival_token &&token) const { __wl::wait_for_grid(token); }
    WL_DEVICE void sync() const { barrier_wait(barrier_arrive()); }

    static WL_DEVICE dim3 dim_blocks() { return gridDim; }
    static WL_DEVICE dim3 group_dim() { return gridDim; }
    static WL_DEVICE dim3 block_index() { return blockIdx; }
    static WL_DEVICE unsigned long long num_blocks() { return __wl::volume(gridDim); }
    static WL_DEVICE unsigned long long block_rank() { return __wl::flatten(blockIdx, gridDim); }
    static WL_DEVICE unsigned long long num_threads() { return num_blocks() * __wl::block_size(); }
    static WL_DEVICE unsigned long long size() { return num_threads(); }
    static WL_DEVICE unsigned long long thread_rank() { return block_rank() * __wl::block_size() + __wl::rank_in_block(); }
    WL_THREAD_COORDINATES

    WL_CLUSTERS static WL_DEVICE dim3 dim_clusters() { return __clusterGridDimInClusters(); }
    WL_CLUSTERS static WL_DEVICE dim3 cluster_index() { return __clusterIdx(); }
    WL_CLUSTERS static WL_DEVICE unsigned long long num_clusters() { return __wl::volume(dim_clusters()); }
    WL_CLUSTERS static WL_DEVICE unsigned long long cluster_rank() { return __wl::flatten(cluster_index(), dim_clusters()); }
};

WL_DEVICE grid_group this_grid() { return grid_group(); }

// Checked but not compiled: it needs the device runtime. CUDA 13 dropped it.
#define WL_MULTI_GRID __wl_declared("sm_60+ & !cuda13.0+")
class WL_MULTI_GRID multi_grid_group {
    unsigned long long handle[2];

public:
    __device__ multi_grid_group();
    __device__ bool is_valid() const;
    __device__ void sync() const;
    __device__ unsigned long long num_threads() const;
    __device__ unsigned long long size() const;
    __device__ unsigned long long thread_rank() const;
    __device__ unsigned grid_rank() const;
    __device__ unsigned num_grids() const;
};
WL_MULTI_GRID __device__ multi_grid_group this_multi_grid();

template <class Group> WL_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> WL_DEVICE auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> WL_DEVICE auto group_size(const Group &group) { return group.num_threads(); }
}
