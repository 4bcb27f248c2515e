// launch: {"grid":[2,1,1],"block":[16,8,1],"shared":0,"args":[{"buf":"i32","n":256,"init":"random","range":[-99,99]},{"buf":"i32","n":7680,"init":"zeros"}],"tol":0}
// Cooperative groups within a block: tiles, partitions, reductions and scans.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;

struct Span { short low, high; int count; };

__device__ int describe(const cg::thread_group &group)
{
    group.sync();
    return group.thread_rank() + 1000 * group.size();
}

extern "C" __global__ void k(const int *in, int *results)
{
    __shared__ cg::block_tile_memory<128> scratch;
    cg::thread_block block = cg::this_thread_block(scratch);
    cg::grid_group grid = cg::this_grid();
    int x = in[grid.thread_rank()], *out = results + 30 * grid.thread_rank();
    *out++ = describe(block) + 1000000 * grid.block_rank();
    *out++ = describe(cg::tiled_partition(block, 4));

    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    *out++ = describe(eight);
    *out++ = eight.meta_group_rank() + 10 * eight.meta_group_size() + 100 * warp.meta_group_rank() + 1000 * warp.meta_group_size();
    *out++ = eight.shfl(x, 3) + 1000 * eight.shfl_up(x, 2);
    *out++ = eight.shfl_down(x, 3) + 1000 * eight.shfl_xor(x, 5);
    *out++ = eight.ballot(x > 0) + 256 * eight.any(x > 80) + 512 * eight.all(x > -80) + 1024 * eight.match_any(x / 50);
    *out++ = cg::reduce(warp, x, cg::plus<int>()) + 10000 * cg::reduce(eight, x, cg::less<int>());
    *out++ = cg::reduce(eight, unsigned(x), cg::greater<unsigned>()) ^ cg::reduce(warp, x, cg::bit_xor<int>());
    *out++ = __float_as_int(cg::reduce(warp, 0.25f * x, cg::plus<float>()));
    Span span = cg::reduce(eight, Span{short(x), short(x), 1}, [](Span a, Span b) {
        return Span{a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high, a.count + b.count};
    });
    *out++ = span.high - span.low + 1000 * span.count;
    *out++ = cg::inclusive_scan(warp, x);
    *out++ = cg::exclusive_scan(eight, x, cg::greater<int>());

    cg::coalesced_group side = cg::binary_partition(warp, x > 20);
    *out++ = describe(side);
    *out++ = side.meta_group_rank() + 10 * side.meta_group_size();
    *out++ = side.shfl(x, side.size() / 2) + 1000 * side.shfl_up(x, 1);
    *out++ = side.ballot(x % 2);
    *out++ = cg::reduce(side, x, cg::plus<int>());
    *out++ = cg::exclusive_scan(side, x);
    *out++ = describe(cg::tiled_partition(side, 4));
    cg::coalesced_group peers = cg::labeled_partition(warp, x & 3);
    *out++ = describe(peers);
    *out++ = peers.meta_group_rank() + 10 * peers.meta_group_size();

    auto pair = cg::tiled_partition<64>(block);
    pair.sync();
    *out++ = pair.thread_rank() + 100 * pair.meta_group_rank() + 1000 * pair.meta_group_size();
    *out++ = pair.shfl(x, 41);
    *out++ = pair.any(x > 97) + 2 * pair.all(x > -98);
    *out++ = cg::reduce(pair, x, cg::plus<int>());
    *out++ = cg::inclusive_scan(pair, x);
    *out++ = cg::exclusive_scan(pair, x);
    *out++ = cg::invoke_one_broadcast(eight, [](int base) { return base + 5; }, 10 * blockIdx.x);
}
