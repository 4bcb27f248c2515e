// An exclusive scan without an initial value leaves the first lane's result undefined.
#pragma once
#include <cub/thread/thread_operators.cuh>

namespace cub {
template <class T, int Lanes = 32, int LegacyArchitecture = 0> class WarpScan {
    __wl::logical_warp warp;

public:
    WL_TEMP_STORAGE(__wl::warp_scan_storage(WL_ITEM, Lanes))
    WL_DEVICE WarpScan(TempStorage &) : warp(Lanes) {}

    WL_DEVICE T Broadcast(T value, unsigned lane) { return warp.broadcast(value, lane); }

    template <class Op> WL_DEVICE void Scan(T value, T &inclusive, T &exclusive, Op op) {
        inclusive = warp.scan(value, op, Lanes);
        exclusive = warp.previous(inclusive);
    }
    template <class Op> WL_DEVICE void Scan(T value, T &inclusive, T &exclusive, T initial, Op op) {
        Scan(warp.rank == 0 ? T(op(initial, value)) : value, inclusive, exclusive, op);
        if (warp.rank == 0) exclusive = initial;
    }

    template <class Op> WL_DEVICE void InclusiveScan(T value, T &result, Op op) { result = warp.scan(value, op, Lanes); }
    template <class Op> WL_DEVICE void InclusiveScan(T value, T &result, T initial, Op op) {
        result = op(initial, warp.scan(value, op, Lanes));
    }
    template <class Op> WL_DEVICE void InclusiveScan(T value, T &result, Op op, T &total) {
        InclusiveScan(value, result, op);
        total = Broadcast(result, Lanes - 1);
    }

    template <class Op> WL_DEVICE void ExclusiveScan(T value, T &result, Op op) { result = warp.previous(warp.scan(value, op, Lanes)); }
    template <class Op> WL_DEVICE void ExclusiveScan(T value, T &result, Op op, T &total) {
        InclusiveScan(value, result, op, total);
        result = warp.previous(result);
    }
    template <class Op> WL_DEVICE void ExclusiveScan(T value, T &result, T initial, Op op) {
        Scan(value, value, result, initial, op);
    }
    template <class Op> WL_DEVICE void ExclusiveScan(T value, T &result, T initial, Op op, T &total) {
        ExclusiveScan(value, result, op, total);
        result = warp.rank == 0 ? initial : T(op(initial, result));
    }

    WL_DEVICE void InclusiveSum(T value, T &result) { InclusiveScan(value, result, ::cuda::std::plus<>()); }
    WL_DEVICE void InclusiveSum(T value, T &result, T &total) { InclusiveScan(value, result, ::cuda::std::plus<>(), total); }
    WL_DEVICE void ExclusiveSum(T value, T &result) { ExclusiveScan(value, result, T(), ::cuda::std::plus<>()); }
    WL_DEVICE void ExclusiveSum(T value, T &result, T &total) { ExclusiveScan(value, result, T(), ::cuda::std::plus<>(), total); }
};
}
