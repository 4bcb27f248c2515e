// cuda::ptx: asynchronous reductions into global memory or another block's shared memory.
#pragma once
#include <__wl/ptx/binding.h>

// In each family `head` is the template's head, `op` the tag's name and `spelling` the instruction's last qualifiers.
#define WL_REDUCE_VALUE(head, op, T, spelling, operand) \
    template <WL_UNWRAP head> WL_PTX_MARKS("cuda12.4+", WL_HOPPER_81) \
    void red_async(op_##op##_t, T *to, const T &value, uint64_t *barrier) { \
        asm volatile("red.async.relaxed.cluster.shared::cluster" WL_COMPLETES spelling " [%0], %1, [%2];" \
                     ::WL_SHARED(to), operand(value), WL_SHARED(barrier) : "memory"); \
    }
#define WL_REDUCE_TO_CLUSTER(head, op, T, spelling) \
    template <WL_UNWRAP head> WL_PTX_MARKS("cuda12.5+", WL_HOPPER_80) \
    void cp_reduce_async_bulk(space_cluster_t, space_shared_t, op_##op##_t, T *to, const T *from, uint32_t bytes, uint64_t *barrier) { \
        asm volatile("cp.reduce.async.bulk.shared::cluster.shared::cta" WL_COMPLETES spelling " [%0], [%1], %2, [%3];" \
                     ::WL_SHARED(to), WL_SHARED(from), "r"(bytes), WL_SHARED(barrier) : "memory"); \
    }
#define WL_REDUCE_TO_GLOBAL(head, op, T, spelling) \
    template <WL_UNWRAP head> WL_PTX_MARKS("cuda12.5+", WL_HOPPER_80) \
    void cp_reduce_async_bulk(space_global_t, space_shared_t, op_##op##_t, T *to, const T *from, uint32_t bytes) { \
        asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group" spelling " [%0], [%1], %2;" \
                     ::WL_GLOBAL(to), WL_SHARED(from), "r"(bytes) : "memory"); \
    }
#define WL_REDUCE_TILE(rank, places, A, B, C, D, coordinates, op, spelling) \
    WL_OF_RANK(rank) WL_PTX_MARKS("cuda12.5+", WL_HOPPER_80) \
    void cp_reduce_async_bulk_tensor(space_global_t, space_shared_t, op_##op##_t, const void *map, const int32_t (&at)[Rank], \
                                     const void *tile) { \
        asm volatile("cp.reduce.async.bulk.tensor." #rank "d.global.shared::cta" spelling ".tile.bulk_group [" A ", " places "], [" B "];" \
                     ::WL_UNWRAP coordinates, "l"(map), WL_SHARED(tile) : "memory"); \
    }

#define WL_REDUCE_ANYWHERE(head, op, T, spelling, operand) \
    WL_REDUCE_VALUE(head, op, T, spelling, operand) \
    WL_REDUCE_TO_CLUSTER(head, op, T, spelling) \
    WL_REDUCE_TO_GLOBAL(head, op, T, spelling)
#define WL_UNSIGNED_REDUCTIONS(op) \
    WL_REDUCE_ANYWHERE((class = void), op, uint32_t, "." #op ".u32", "r") \
    WL_EACH_RANK(WL_REDUCE_TILE, op, "." #op)
#define WL_SIGNED_REDUCTIONS(op) \
    WL_UNSIGNED_REDUCTIONS(op) \
    WL_REDUCE_ANYWHERE((class = void), op, int32_t, "." #op ".s32", "r")
#define WL_EXTREME_REDUCTIONS(op) \
    WL_SIGNED_REDUCTIONS(op) \
    WL_REDUCE_TO_GLOBAL((class = void), op, uint64_t, "." #op ".u64") \
    WL_REDUCE_TO_GLOBAL((class = void), op, int64_t, "." #op ".s64")
#define WL_BITWISE_REDUCTIONS(op, spelling) \
    WL_REDUCE_ANYWHERE((class T, WL_IF(sizeof(T) == 4)), op, T, spelling ".b32", WL_B32) \
    WL_REDUCE_TO_GLOBAL((class T, WL_IF(sizeof(T) == 8)), op, T, spelling ".b64") \
    WL_EACH_RANK(WL_REDUCE_TILE, op, spelling)

namespace cuda {
namespace ptx {
WL_UNSIGNED_REDUCTIONS(inc)
WL_UNSIGNED_REDUCTIONS(dec)
WL_EXTREME_REDUCTIONS(min)
WL_EXTREME_REDUCTIONS(max)
WL_BITWISE_REDUCTIONS(and_op, ".and")
WL_BITWISE_REDUCTIONS(or_op, ".or")
WL_BITWISE_REDUCTIONS(xor_op, ".xor")

WL_SIGNED_REDUCTIONS(add)
WL_REDUCE_ANYWHERE((class = void), add, uint64_t, ".add.u64", "l")
// PTX has no signed 64-bit sum, and the unsigned one gives the same bits.
WL_REDUCE_TO_CLUSTER((class = void), add, int64_t, ".add.u64")
WL_REDUCE_TO_GLOBAL((class = void), add, int64_t, ".add.u64")
WL_REDUCE_TO_GLOBAL((class = void), add, float, ".add.f32")
WL_REDUCE_TO_GLOBAL((class = void), add, double, ".add.f64")
}
}
