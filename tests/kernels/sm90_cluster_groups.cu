// launch: {"grid":[4,2,1],"block":[8,2,1],"shared":0,"args":[{"buf":"u32","n":640,"init":"zeros"}],"tol":0}
// The cluster and grid groups, and distributed shared memory through them.
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

extern "C" __global__ void __cluster_dims__(2, 2, 1) k(unsigned *results)
{
    __shared__ unsigned mine[16];
    cg::cluster_group cluster = cg::this_cluster();
    cg::grid_group grid = cg::this_grid();
    unsigned t = cg::this_thread_block().thread_rank(), *out = results + 5 * (16 * grid.block_rank() + t);
    mine[t] = cluster.thread_rank();
    cluster.sync();
    unsigned *next = cluster.map_shared_rank(mine, (cluster.block_rank() + 1) % cluster.num_blocks());
    out[0] = next[15 - t] + 1000 * cluster.query_shared_rank(next);
    auto token = cluster.barrier_arrive();
    out[1] = cluster.thread_index().x + 100 * cluster.thread_index().y + 10000 * cluster.dim_threads().x;
    out[2] = grid.cluster_rank() + 10 * grid.num_clusters() + 100 * cluster.num_threads();
    out[3] = grid.thread_index().x + 100 * grid.thread_index().y + 10000 * grid.dim_threads().y;
    out[4] = grid.thread_rank() + 1000 * grid.size();
    cluster.barrier_wait(static_cast<decltype(token) &&>(token));
}
