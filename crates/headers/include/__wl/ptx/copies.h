// cuda::ptx: bulk copies of bytes and of tensors' tiles, and stores to another block.
#pragma once
#include <__wl/ptx/binding.h>

// ptxas takes a multicast from sm_90 on, but CUDA 12.9 to 13.3 let it through only for some suffixed targets.
#define WL_MULTICAST_TARGETS "sm_90a | sm_100a | sm_101a | sm_110a | (sm_90+ & (!cuda12.9+ | cuda13.4+))"
#define WL_TENSOR_MULTICAST_TARGETS \
    "sm_90a | sm_100a | sm_101a | sm_110a | ((sm_100f | sm_110f) & cuda13.1+) | (sm_90+ & (!cuda12.9+ | cuda13.4+))"

#define WL_BULK_TO_SHARED(toolkits, targets, to_space, from_space, spaces, source) \
    WL_PTX(toolkits, targets) \
    void cp_async_bulk(space_##to_space##_t, space_##from_space##_t, void *to, const void *from, uint32_t bytes, uint64_t *barrier) { \
        asm volatile("cp.async.bulk" spaces WL_COMPLETES " [%0], [%1], %2, [%3];" \
                     ::WL_SHARED(to), source(from), "r"(bytes), WL_SHARED(barrier) : "memory"); \
    }

#define WL_TENSOR_LOAD(rank, places, A, B, C, D, coordinates, toolkits, targets, space, spelling) \
    WL_OF_RANK(rank) WL_PTX_MARKS(toolkits, targets) \
    void cp_async_bulk_tensor(space_##space##_t, space_global_t, void *tile, const void *map, const int32_t (&at)[Rank], \
                              uint64_t *barrier) { \
        asm volatile("cp.async.bulk.tensor." #rank "d" spelling ".global.tile" WL_COMPLETES " [" A "], [" B ", " places "], [" C "];" \
                     ::WL_UNWRAP coordinates, WL_SHARED(tile), "l"(map), WL_SHARED(barrier) : "memory"); \
    }
#define WL_TENSOR_MULTICAST(rank, places, A, B, C, D, coordinates, ...) \
    WL_OF_RANK(rank) WL_PTX_MARKS("cuda12.5+", WL_TENSOR_MULTICAST_TARGETS) \
    void cp_async_bulk_tensor(space_cluster_t, space_global_t, void *tile, const void *map, const int32_t (&at)[Rank], \
                              uint64_t *barrier, uint16_t blocks) { \
        asm volatile("cp.async.bulk.tensor." #rank "d.shared::cluster.global.tile" WL_COMPLETES ".multicast::cluster" \
                     " [" A "], [" B ", " places "], [" C "], " D ";" \
                     ::WL_UNWRAP coordinates, WL_SHARED(tile), "l"(map), WL_SHARED(barrier), "h"(blocks) : "memory"); \
    }
#define WL_TENSOR_STORE(rank, places, A, B, C, D, coordinates, ...) \
    WL_OF_RANK(rank) WL_PTX_MARKS("cuda12.5+", WL_HOPPER_80) \
    void cp_async_bulk_tensor(space_global_t, space_shared_t, const void *map, const int32_t (&at)[Rank], const void *tile) { \
        asm volatile("cp.async.bulk.tensor." #rank "d.global.shared::cta.tile.bulk_group [" A ", " places "], [" B "];" \
                     ::WL_UNWRAP coordinates, "l"(map), WL_SHARED(tile) : "memory"); \
    }

#define WL_BULK_WAIT(name, qualifier) \
    template <int Pending> WL_PTX_MARKS("cuda12.5+", WL_HOPPER_80) void name(n32_t<Pending>) { \
        asm volatile("cp.async.bulk.wait_group" qualifier " %0;" ::"n"(Pending) : "memory"); \
    } \
    template <int Pending = 0> WL_PTX_MARKS("cuda13.5+", WL_HOPPER_80) void name() { name(n32_t<Pending>()); }

// The barrier is %0 and the address %1. The trailing arguments are the values.
#define WL_REMOTE_STORE(condition, parameter, type, places, ...) \
    template <class T, size_t Count = 1, WL_IF(condition)> WL_PTX_MARKS("cuda12.4+", WL_HOPPER_81) \
    void st_async(T *to, const T parameter, uint64_t *barrier) { \
        asm volatile("st.async.weak.shared::cluster" WL_COMPLETES type " [%1], " places ", [%0];" \
                     ::WL_SHARED(barrier), WL_SHARED(to), __VA_ARGS__ : "memory"); \
    }

namespace cuda {
namespace ptx {
WL_BULK_TO_SHARED("cuda12.5+", WL_HOPPER_80, cluster, global, ".shared::cluster.global", WL_GLOBAL)
WL_BULK_TO_SHARED("cuda12.9+", WL_HOPPER_86, shared, global, ".shared::cta.global", WL_GLOBAL)
WL_BULK_TO_SHARED("cuda12.5+", WL_HOPPER_80, cluster, shared, ".shared::cluster.shared::cta", WL_SHARED)

WL_PTX("cuda12.5+", WL_MULTICAST_TARGETS)
void cp_async_bulk(space_cluster_t, space_global_t, void *to, const void *from, uint32_t bytes, uint64_t *barrier, uint16_t blocks) {
    asm volatile("cp.async.bulk.shared::cluster.global" WL_COMPLETES ".multicast::cluster [%0], [%1], %2, [%3], %4;"
                 ::WL_SHARED(to), WL_GLOBAL(from), "r"(bytes), WL_SHARED(barrier), "h"(blocks) : "memory");
}

WL_PTX("cuda12.5+", WL_HOPPER_80) void cp_async_bulk(space_global_t, space_shared_t, void *to, const void *from, uint32_t bytes) {
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::WL_GLOBAL(to), WL_SHARED(from), "r"(bytes) : "memory");
}

WL_EACH_RANK(WL_TENSOR_LOAD, "cuda12.5+", WL_HOPPER_80, cluster, ".shared::cluster")
WL_EACH_RANK(WL_TENSOR_LOAD, "cuda12.9+", WL_HOPPER_86, shared, ".shared::cta")
WL_EACH_RANK(WL_TENSOR_MULTICAST, )
WL_EACH_RANK(WL_TENSOR_STORE, )

WL_PTX("cuda12.5+", WL_HOPPER_80) void cp_async_bulk_commit_group() { asm volatile("cp.async.bulk.commit_group;" ::: "memory"); }
WL_BULK_WAIT(cp_async_bulk_wait_group, "")
WL_BULK_WAIT(cp_async_bulk_wait_group_read, ".read")

WL_REMOTE_STORE(sizeof(T) == 4, &value, ".b32", "%2", WL_B32(value))
WL_REMOTE_STORE(sizeof(T) == 8, &value, ".b64", "%2", WL_B64(value))
WL_REMOTE_STORE(sizeof(T) == 4 && Count == 2, (&values)[Count], ".v2.b32", "{%2, %3}", WL_B32(values[0]), WL_B32(values[1]))
WL_REMOTE_STORE(sizeof(T) == 8 && Count == 2, (&values)[Count], ".v2.b64", "{%2, %3}", WL_B64(values[0]), WL_B64(values[1]))
WL_REMOTE_STORE(sizeof(T) == 4 && Count == 4, (&values)[Count], ".v4.b32", "{%2, %3, %4, %5}",
                WL_B32(values[0]), WL_B32(values[1]), WL_B32(values[2]), WL_B32(values[3]))
}
}
