// Every algorithm scans within warps first. Each scan takes one value or an array from each thread, and after its
// operator either nothing, a place for the block's total, or a callback that turns that total into a prefix.
#pragma once
#include <cub/warp/warp_scan.cuh>

namespace __wl {
template <class T> struct prefix {
    T value;
    bool present;

    template <class Op> WL_DEVICE T then(const T &next, Op op) const { return present ? T(op(value, next)) : next; }
};
}

namespace cub {
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

template <class T, int X, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, WL_BLOCK_SHAPE> class BlockScan {
    static constexpr int warps = (X * Y * Z + 31) / 32;
    typedef __wl::prefix<T> prefix;

public:
    WL_TEMP_STORAGE(__wl::block_scan_storage(WL_ITEM, X * Y * Z, Algorithm == BLOCK_SCAN_WARP_SCANS))
    WL_BLOCK_PRIMITIVE(BlockScan)

private:
    // The total of all earlier threads.
    template <class Op> WL_DEVICE prefix before_thread(T value, Op op, T &total) {
        __wl::logical_warp warp = __wl::warp_of<threads>(rank());
        T inclusive = warp.scan(value, op, 32), in_warp = warp.previous(inclusive);
        if (warp.rank == warp.width - 1) shared<T>()[rank() / 32] = inclusive;
        __syncthreads();
        total = shared<T>()[0];
        prefix before{total, rank() >= 32};
        for (int other = 1; other < warps; ++other) {
            if (other == rank() / 32) before.value = total;
            total = op(total, shared<T>()[other]);
        }
        return warp.rank == 0 ? before : prefix{before.then(in_warp, op), true};
    }

    // Hands the total to the last argument of a scan, and returns what comes before the block.
    WL_DEVICE prefix deliver(const T &, prefix initial) { return initial; }
    WL_DEVICE prefix deliver(const T &total, prefix initial, T &place) {
        place = total;
        return initial;
    }
    template <class Callback> WL_DEVICE prefix deliver(const T &total, prefix, Callback &callback) {
        if (rank() < 32) {
            T carried = callback(total);
            if (rank() == 0) shared<T>()[warps] = carried;
        }
        __syncthreads();
        return prefix{shared<T>()[warps], true};
    }

    // `in` and `out` may be the same array.
    template <bool Inclusive, int N, class Op, class... Last>
    WL_DEVICE void scan(const T *in, T *out, prefix initial, Op op, Last &...last) {
        T mine = in[0];
        for (int i = 1; i < N; ++i) mine = op(mine, in[i]);
        T total = mine;
        prefix running = before_thread(mine, op, total), block = deliver(total, initial, last...);
        running = running.present ? prefix{block.then(running.value, op), true} : block;
        for (int i = 0; i < N; ++i) {
            T next = running.then(in[i], op);
            out[i] = Inclusive ? next : running.value;
            running = prefix{next, true};
        }
    }

    // An operator can be called with two values. That tells it from an initial value.
    template <class Op> using if_operator = decltype(void(::cuda::std::declval<Op &>()(::cuda::std::declval<T &>(), ::cuda::std::declval<T &>())));

public:
#define WL_BLOCK_SCANS(kind, inclusive, head, count, In, Out, in, out) \
    template <WL_UNWRAP head class... Last> WL_DEVICE void kind##Sum(In, Out, Last &...last) { \
        scan<inclusive, count>(in, out, prefix{T(), !inclusive}, ::cuda::std::plus<>(), last...); \
    } \
    template <WL_UNWRAP head class Op, class... Last> WL_DEVICE if_operator<Op> kind##Scan(In, Out, Op op, Last &...last) { \
        scan<inclusive, count>(in, out, prefix{*in, false}, op, last...); \
    } \
    template <WL_UNWRAP head class Op, class... Last> \
    WL_DEVICE if_operator<Op> kind##Scan(In, Out, T initial, Op op, Last &...last) { \
        scan<inclusive, count>(in, out, prefix{initial, true}, op, last...); \
    }
    WL_BLOCK_SCANS(Inclusive, true, (), 1, T value, T &result, &value, &result)
    WL_BLOCK_SCANS(Exclusive, false, (), 1, T value, T &result, &value, &result)
    WL_BLOCK_SCANS(Inclusive, true, (int N, ), N, T (&items)[N], T (&results)[N], items, results)
    WL_BLOCK_SCANS(Exclusive, false, (int N, ), N, T (&items)[N], T (&results)[N], items, results)
};
}
