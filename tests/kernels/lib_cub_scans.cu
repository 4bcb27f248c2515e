// launch: {"grid":[1,1,1],"block":[40,2,1],"shared":0,"args":[{"buf":"i32","n":240,"init":"random","range":[-99,99]},{"buf":"i32","n":1600,"init":"zeros"}],"tol":0}
// CUB's reductions and scans, in a block whose last warp is short.
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

struct Larger { __device__ int operator()(int a, int b) const { return a > b ? a : b; } };
// Associative, but not commutative.
struct LastOdd { __device__ int operator()(int a, int b) const { return b % 2 ? b : a; } };
struct Carry {
    int sum;
    __device__ int operator()(int total) { return (sum += total) - total; }
};

extern "C" __global__ void k(const int *in, int *results)
{
    using Reduce = cub::BlockReduce<int, 40, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 2>;
    using Scan = cub::BlockScan<int, 40, cub::BLOCK_SCAN_RAKING, 2>;
    using Best = cub::BlockReduce<cub::KeyValuePair<int, float>, 40, cub::BLOCK_REDUCE_RAKING, 2>;
    __shared__ Reduce::TempStorage reduce[3];
    __shared__ Scan::TempStorage scan[5];
    __shared__ Best::TempStorage best;
    int t = threadIdx.y * 40 + threadIdx.x, *out = results + 20 * t;
    int x = in[t], items[3] = {in[3 * t], in[3 * t + 1], in[3 * t + 2]}, total;

    int sum = Reduce(reduce[0]).Sum(items), partial = Reduce(reduce[1]).Sum(x, 45), odd = Reduce(reduce[2]).Reduce(x, LastOdd());
    int where = Best(best).Reduce(cub::KeyValuePair<int, float>(t, x / 10), cub::ArgMax()).key;
    if (t == 0) out[0] = sum, out[1] = partial, out[2] = odd, out[3] = where;

    Scan(scan[0]).ExclusiveSum(x, out[4], total);
    out[5] = total;
    Scan(scan[1]).InclusiveScan(x, out[6], LastOdd());
    Scan(scan[2]).ExclusiveScan(x, out[7], 30, Larger());
    Carry carry{1000};
    for (int round = 0; round < 2; ++round) Scan(scan[3 + round]).InclusiveSum(items, items, carry);
    for (int i = 0; i < 3; ++i) out[8 + i] = items[i];

    if (t >= 64) return;
    __shared__ cub::WarpReduce<int, 8>::TempStorage eights[8];
    __shared__ cub::WarpReduce<int>::TempStorage warps[2];
    __shared__ cub::WarpScan<int, 16>::TempStorage halves[4];
    int eight = cub::WarpReduce<int, 8>(eights[t / 8]).Sum(x);
    if (t % 8 == 0) out[11] = eight;
    int segment = cub::WarpReduce<int>(warps[t / 32]).HeadSegmentedSum(x, int(x > 50));
    if (x > 50) out[12] = segment;
    cub::WarpScan<int, 16> half(halves[t / 16]);
    half.ExclusiveSum(x, out[13], out[14]);
    half.InclusiveScan(x, out[15], LastOdd());
    half.ExclusiveScan(x, out[16], 30, Larger());
    out[17] = half.Broadcast(x, 5);
}
