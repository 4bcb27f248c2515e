// expect: {"arch":"sm_90","ptx":["\\.reqnctapercluster\\s+2\\b","\\bmapa\\.","\\bbarrier\\.cluster\\.wait"]}
// The two blocks of each cluster swap their values through each other's shared memory.
#include <cooperative_groups.h>

extern "C" __global__ void __cluster_dims__(2, 1, 1) swap_blocks(int *values)
{
    __shared__ int mine[32];
    auto cluster = cooperative_groups::this_cluster();
    int *value = values + blockIdx.x * 32 + threadIdx.x;
    mine[threadIdx.x] = *value;
    cluster.sync();
    *value = cluster.map_shared_rank(mine, cluster.block_rank() ^ 1)[threadIdx.x];
    cluster.sync();  // A block's shared memory goes when the block exits.
}
