// CUB's primitives that compare each item of a blocked tile with the one before or after it.
#pragma once
#include <cub/util_type.cuh>

namespace __wl {
template <class T, int Threads> struct tile_edges {
    raw_array<T, Threads> firsts, lasts;

    template <int N> WL_DEVICE void publish(int rank, const T (&items)[N]) {
        firsts[rank] = items[0];
        lasts[rank] = items[N - 1];
        __syncthreads();
    }

    // Sets `out[i] = pair(i, neighbour)`. At the tile's edge the neighbour is `*outside`; if there is none, `lone(i)` counts.
    // The direction lets `out` be `items`.
    template <int N, class U, class Pair, class Lone>
    WL_DEVICE void with_left(int rank, const T (&items)[N], U (&out)[N], const T *outside, Pair pair, Lone lone) {
        for (int i = N - 1; i > 0; --i) out[i] = pair(i, items[i - 1]);
        out[0] = rank > 0 ? U(pair(0, lasts[rank - 1])) : outside ? U(pair(0, *outside)) : U(lone(0));
    }
    template <int N, class U, class Pair, class Lone>
    WL_DEVICE void with_right(int rank, const T (&items)[N], U (&out)[N], const T *outside, Pair pair, Lone lone) {
        for (int i = 0; i < N - 1; ++i) out[i] = pair(i, items[i + 1]);
        out[N - 1] = rank < Threads - 1 ? U(pair(N - 1, firsts[rank + 1])) : outside ? U(pair(N - 1, *outside)) : U(lone(N - 1));
    }
};

// A flag operator may take the place of its second operand in the tile.
template <class Op, class T> WL_DEVICE bool differ(Op &op, const T &a, const T &b, int place_of_b) {
    if constexpr (::cuda::std::is_invocable<Op &, const T &, const T &, int>::value)
        return op(a, b, place_of_b);
    else
        return op(a, b);
}
}

// A member and its twin that takes the item beyond the tile's edge. `side` takes `arguments` and a pointer to that item.
#define WL_WITH_AND_WITHOUT_OUTSIDE(name, parameters, side, arguments) \
    template <int N, class U, class Op> WL_DEVICE void name(WL_UNWRAP parameters, Op op) { \
        shared<__wl::tile_edges<T, threads>>()->publish(rank(), items); \
        side(WL_UNWRAP arguments, op, nullptr); \
    } \
    template <int N, class U, class Op> WL_DEVICE void name(WL_UNWRAP parameters, Op op, T outside) { \
        shared<__wl::tile_edges<T, threads>>()->publish(rank(), items); \
        side(WL_UNWRAP arguments, op, &outside); \
    }
#define WL_SIDE(name) template <int N, class U, class Op> WL_DEVICE void name(T (&items)[N], U (&out)[N], Op &op, const T *outside)

namespace cub {
template <class T, int X, WL_BLOCK_SHAPE> class BlockAdjacentDifference {
public:
    WL_TEMP_STORAGE((WL_ITEM * (2 * X * Y * Z)).in_words())
    WL_BLOCK_PRIMITIVE(BlockAdjacentDifference)
    WL_WITH_AND_WITHOUT_OUTSIDE(SubtractLeft, (T (&items)[N], U (&out)[N]), left, (items, out))
    WL_WITH_AND_WITHOUT_OUTSIDE(SubtractRight, (T (&items)[N], U (&out)[N]), right, (items, out))

private:
    WL_SIDE(left) {
        shared<__wl::tile_edges<T, threads>>()->with_left(rank(), items, out, outside, [&](int i, const T &other) { return op(items[i], other); },
                          [&](int i) { return items[i]; });
    }
    WL_SIDE(right) {
        shared<__wl::tile_edges<T, threads>>()->with_right(rank(), items, out, outside, [&](int i, const T &other) { return op(items[i], other); },
                           [&](int i) { return items[i]; });
    }
};

template <class T, int X, WL_BLOCK_SHAPE> class BlockDiscontinuity {
public:
    WL_TEMP_STORAGE((WL_ITEM * (2 * X * Y * Z)).in_words())
    WL_BLOCK_PRIMITIVE(BlockDiscontinuity)
    WL_WITH_AND_WITHOUT_OUTSIDE(FlagHeads, (U (&flags)[N], T (&items)[N]), heads, (items, flags))
    WL_WITH_AND_WITHOUT_OUTSIDE(FlagTails, (U (&flags)[N], T (&items)[N]), tails, (items, flags))

    template <int N, class U, class Op> WL_DEVICE void FlagHeadsAndTails(U (&head_flags)[N], U (&tail_flags)[N], T (&items)[N], Op op) {
        FlagHeads(head_flags, items, op);
        tails(items, tail_flags, op, nullptr);
    }

private:
    WL_SIDE(heads) {
        shared<__wl::tile_edges<T, threads>>()->with_left(rank(), items, out, outside,
                          [&](int i, const T &other) { return __wl::differ(op, other, items[i], rank() * N + i); },
                          [](int) { return true; });
    }
    WL_SIDE(tails) {
        shared<__wl::tile_edges<T, threads>>()->with_right(rank(), items, out, outside,
                           [&](int i, const T &other) { return __wl::differ(op, items[i], other, rank() * N + i + 1); },
                           [](int) { return true; });
    }
};
}
