// Results are valid in the first lane of the logical warp or of the segment.
#pragma once
#include <cub/thread/thread_operators.cuh>

namespace cub {
template <class T, int Lanes = 32, int LegacyArchitecture = 0> class WarpReduce {
public:
    WL_TEMP_STORAGE(__wl::warp_reduce_storage(WL_ITEM, Lanes))
    WL_DEVICE WarpReduce(TempStorage &) {}

    template <class Op> WL_DEVICE T Reduce(T value, Op op, int valid = Lanes) {
        return __wl::logical_warp(Lanes).reduce(value, op, valid < Lanes ? valid : Lanes, Lanes);
    }
    template <int N, class Op> WL_DEVICE T Reduce(const T (&items)[N], Op op) { return Reduce(__wl::reduce_items(items, op), op); }

    WL_DEVICE T Sum(T value, int valid = Lanes) { return Reduce(value, ::cuda::std::plus<>(), valid); }
    template <int N> WL_DEVICE T Sum(const T (&items)[N]) { return Reduce(items, ::cuda::std::plus<>()); }
    __wl_declared("cuda13.1+") WL_DEVICE T Max(T value, int valid = Lanes) { return Reduce(value, cuda::maximum<>(), valid); }
    __wl_declared("cuda13.1+") WL_DEVICE T Min(T value, int valid = Lanes) { return Reduce(value, cuda::minimum<>(), valid); }

    template <class Flag, class Op> WL_DEVICE T HeadSegmentedReduce(T value, Flag head, Op op) {
        return segmented(value, __ballot_sync(__wl::logical_warp(Lanes).mask, head) >> 1, op);
    }
    template <class Flag, class Op> WL_DEVICE T TailSegmentedReduce(T value, Flag tail, Op op) {
        return segmented(value, __ballot_sync(__wl::logical_warp(Lanes).mask, tail), op);
    }
    template <class Flag> WL_DEVICE T HeadSegmentedSum(T value, Flag head) { return HeadSegmentedReduce(value, head, ::cuda::std::plus<>()); }
    template <class Flag> WL_DEVICE T TailSegmentedSum(T value, Flag tail) { return TailSegmentedReduce(value, tail, ::cuda::std::plus<>()); }

private:
    // `tails` has a bit for each lane that ends a segment.
    template <class Op> static WL_DEVICE T segmented(T value, unsigned tails, Op op) {
        __wl::logical_warp warp(Lanes);
        unsigned ahead = (tails & warp.mask) >> __wl::lane();
        return warp.reduce(value, op, ahead ? warp.rank + __builtin_ffs(ahead) : Lanes, Lanes);
    }
};
}
