#pragma once
#include <cub/util_type.cuh>

#define WL_CUB_OPERATOR(name, where, result) \
    struct where name { \
        template <class A, class B> WL_HD constexpr auto operator()(const A &a, const B &b) const { return result; } \
    };

// Ties go to the lower key.
#define WL_CUB_ARG_OPERATOR(name, beats) \
    struct name { \
        template <class K, class V> \
        WL_HD KeyValuePair<K, V> operator()(const KeyValuePair<K, V> &a, const KeyValuePair<K, V> &b) const { \
            return b.value beats a.value || (b.value == a.value && b.key < a.key) ? b : a; \
        } \
    };

namespace cub {
WL_CUB_OPERATOR(Sum, WL_CUB_2, a + b)
WL_CUB_OPERATOR(Difference, __wl_declared("cuda12.0+ & !cuda13.0+"), a - b)
WL_CUB_OPERATOR(Division, __wl_declared("cuda12.0+ & !cuda13.0+"), a / b)
WL_CUB_OPERATOR(Equality, WL_CUB_2, a == b)
WL_CUB_OPERATOR(Inequality, WL_CUB_2, a != b)
WL_CUB_OPERATOR(Max, WL_CUB_2, a < b ? b : a)
WL_CUB_OPERATOR(Min, WL_CUB_2, b < a ? b : a)
WL_CUB_ARG_OPERATOR(ArgMax, >)
WL_CUB_ARG_OPERATOR(ArgMin, <)
}

namespace __wl {
template <class T, int N, class Op> WL_DEVICE T reduce_items(const T (&items)[N], Op op) {
    T total = items[0];
    for (int i = 1; i < N; ++i) total = op(total, items[i]);
    return total;
}

// The first `width` lanes of a warp, or, if `width` is a power of two, the aligned run that holds this lane.
struct logical_warp {
    unsigned width, rank, mask;

    WL_DEVICE explicit logical_warp(unsigned lanes) : width(lanes), rank(lane()), mask(all_lanes >> (32 - lanes)) {
        if ((lanes & (lanes - 1)) != 0) return;
        rank %= lanes;
        mask = tile_lanes(lanes);
    }

    template <class T> WL_DEVICE T broadcast(T value, unsigned from) const { return shuffle(mask, value, lane() - rank + from); }

    // The first lane gets its own value.
    template <class T> WL_DEVICE T previous(T value) const { return broadcast(value, rank == 0 ? 0 : rank - 1); }

    // Each lane gets the total from itself up to, but without, rank `end`. Operands stay in order.
    // `span` is a constant that is not below the width, so that the loop unrolls.
    template <class T, class Op> WL_DEVICE T reduce(T value, Op op, unsigned end, unsigned span) const {
        for (unsigned reach = 1; reach < span; reach *= 2) {
            T later = shuffle_down(mask, value, reach);
            if (rank + reach < end) value = op(value, later);
        }
        return value;
    }

    template <class T, class Op> WL_DEVICE T scan(T value, Op op, unsigned span) const {
        for (unsigned reach = 1; reach < span; reach *= 2) {
            T earlier = shuffle_up(mask, value, reach);
            if (rank >= reach) value = op(earlier, value);
        }
        return value;
    }
};

// The warp of thread `rank` in a block of `Threads`, whose last warp may be short.
template <int Threads> WL_DEVICE logical_warp warp_of(int rank) {
    return logical_warp(Threads % 32 != 0 && rank / 32 == Threads / 32 ? Threads % 32 : 32);
}
}
