// Both algorithms count with atomics.
#pragma once
#include <cub/util_type.cuh>

namespace cub {
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT, WL_BLOCK_SHAPE>
class BlockHistogram {
public:
    struct TempStorage {};
    WL_BLOCK_PRIMITIVE(BlockHistogram)

    template <class Count> WL_DEVICE void InitHistogram(Count *bins) {
        for (int bin = rank(); bin < Bins; bin += threads) bins[bin] = 0;
    }
    template <class Count> WL_DEVICE void Composite(T (&items)[Items], Count *bins) {
        for (int i = 0; i < Items; ++i) atomicAdd(bins + items[i], Count(1));
    }
    template <class Count> WL_DEVICE void Histogram(T (&items)[Items], Count *bins) {
        InitHistogram(bins);
        __syncthreads();
        Composite(items, bins);
    }
};
}
