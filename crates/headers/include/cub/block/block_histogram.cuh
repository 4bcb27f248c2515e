// Both algorithms count with atomics.
#pragma once
#include <cub/util_type.cuh>

namespace cub {
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT, WL_BLOCK_SHAPE>
class BlockHistogram {
    static constexpr __wl::footprint sorting =
        __wl::radix_rank_storage(X * Y * Z, 4, true, 4) | __wl::block_exchange_storage(WL_ITEM, X * Y * Z, Items);
    static constexpr __wl::footprint edges = (WL_ITEM * (2 * X * Y * Z)).in_words();

public:
    WL_TEMP_STORAGE(Algorithm == BLOCK_HISTO_ATOMIC ? __wl::no_storage : (sorting | (edges + __wl::footprint{4, 4} * (2 * Bins))).in_words())
    WL_BLOCK_PRIMITIVE(BlockHistogram)

    template <class Count> WL_DEVICE void InitHistogram(Count *bins) {
        for (int bin = rank(); bin < Bins; bin += threads) bins[bin] = 0;
    }
    template <class Count> WL_DEVICE void Composite(T (&items)[Items], Count *bins) {
        // CUB's sort has barriers, on which callers may rely.
        if (Algorithm == BLOCK_HISTO_SORT) __syncthreads();
        for (int i = 0; i < Items; ++i) atomicAdd(bins + items[i], Count(1));
    }
    template <class Count> WL_DEVICE void Histogram(T (&items)[Items], Count *bins) {
        InitHistogram(bins);
        __syncthreads();
        Composite(items, bins);
    }
};
}
