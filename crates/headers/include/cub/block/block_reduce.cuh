// Every algorithm reduces within warps first. The result is valid in thread 0.
#pragma once
#include <cub/warp/warp_reduce.cuh>

namespace cub {
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING, BLOCK_REDUCE_WARP_REDUCTIONS };

template <class T, int X, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS, WL_BLOCK_SHAPE> class BlockReduce {
    static constexpr int warps = (X * Y * Z + 31) / 32;

public:
    WL_TEMP_STORAGE(Algorithm == BLOCK_REDUCE_WARP_REDUCTIONS ? __wl::warp_reductions_storage(WL_ITEM, X * Y * Z)
                    : Algorithm == BLOCK_REDUCE_RAKING        ? __wl::raking_reduce_storage(WL_ITEM, X * Y * Z)
                                                              : __wl::commutative_reduce_storage(WL_ITEM, X * Y * Z))
    WL_BLOCK_PRIMITIVE(BlockReduce)

    // Only the first `valid` threads have a value.
    template <class Op> WL_DEVICE T Reduce(T value, Op op, int valid = threads) {
        __wl::logical_warp warp = __wl::warp_of<threads>(rank());
        int end = warp.width;
        if (valid < threads) end = ::min(end, ::max(valid - rank() / 32 * 32, 0));
        value = warp.reduce(value, op, end, 32);
        if (warp.rank == 0) shared<T>()[rank() / 32] = value;
        __syncthreads();
        if (rank() == 0)
            for (int other = 1; other < warps; ++other)
                if (other * 32 < valid) value = op(value, shared<T>()[other]);
        return value;
    }
    template <int N, class Op> WL_DEVICE T Reduce(T (&items)[N], Op op) { return Reduce(__wl::reduce_items(items, op), op); }

    WL_DEVICE T Sum(T value, int valid = threads) { return Reduce(value, ::cuda::std::plus<>(), valid); }
    template <int N> WL_DEVICE T Sum(T (&items)[N]) { return Reduce(items, ::cuda::std::plus<>()); }
};
}
