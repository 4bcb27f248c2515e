// launch: {"grid":[1,1,1],"block":[64,1,1],"shared":0,"args":[{"buf":"i32","n":128,"init":"random","range":[-20,20]},{"buf":"i32","n":1040,"init":"zeros"}],"tol":0}
// CUB's primitives that move a tile's items: loads, stores, exchanges, neighbours, histograms and sorting.
#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_store.cuh>

struct Minus { __device__ int operator()(int a, int b) const { return a - b; } };
struct Rises { __device__ bool operator()(int a, int b, int place) const { return a < b && place % 5; } };

__device__ int *store(int *out, int (&items)[2])
{
    cub::StoreDirectBlocked(threadIdx.x, out, items);
    __syncthreads();
    return out + 128;
}

extern "C" __global__ void k(int *in, int *out)
{
    using Load = cub::BlockLoad<int, 64, 2, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Store = cub::BlockStore<int, 64, 2, cub::BLOCK_STORE_STRIPED>;
    using Exchange = cub::BlockExchange<int, 64, 2>;
    using Difference = cub::BlockAdjacentDifference<int, 64>;
    using Flags = cub::BlockDiscontinuity<int, 64>;
    using Histogram = cub::BlockHistogram<int, 64, 2, 16, cub::BLOCK_HISTO_ATOMIC>;
    using Sort = cub::BlockRadixSort<signed char, 64, 2, int>;
    __shared__ union {
        Load::TempStorage load;
        Store::TempStorage store;
        Exchange::TempStorage exchange;
        Difference::TempStorage difference;
        Flags::TempStorage flags;
        Histogram::TempStorage histogram;
        Sort::TempStorage sort;
    } shared;

    int items[2], other[2];
    Load(shared.load).Load(in, items, 101, -7);
    __syncthreads();
    Store(shared.store).Store(out, items, 120);
    out += 128;
    __syncthreads();
    Exchange(shared.exchange).BlockedToWarpStriped(items, other);
    out = store(out, other);
    Difference(shared.difference).SubtractLeft(items, other, Minus(), 100);
    out = store(out, other);
    Difference(shared.difference).SubtractRight(items, other, Minus());
    out = store(out, other);
    Flags(shared.flags).FlagHeads(other, items, Rises());
    out = store(out, other);
    Flags(shared.flags).FlagTails(other, items, Rises(), 0);
    out = store(out, other);

    signed char keys[2] = {(signed char)items[0], (signed char)items[1]};
    int places[2] = {int(2 * threadIdx.x), int(2 * threadIdx.x + 1)};
    Sort(shared.sort).SortDescending(keys, places);
    out = store(out, places);
    Sort(shared.sort).SortBlockedToStriped(keys, places, 1, 4);
    out = store(out, places);

    int bins[2] = {items[0] & 15, items[1] & 15};
    Histogram(shared.histogram).Histogram(bins, out);
}
