// expect: {"arch":"sm_90","ptx":["\\belect\\.sync\\b","\\bmbarrier\\.init\\.","\\bmbarrier\\.arrive\\.expect_tx\\.release\\.cta\\.","\\bcp\\.async\\.bulk\\.tensor\\.2d\\.shared::cluster\\.global\\.","\\bmbarrier\\.try_wait\\.parity\\.","\\bfence\\.proxy\\.async\\.shared::cta\\b","\\bcp\\.reduce\\.async\\.bulk\\.global\\.shared::cta\\.bulk_group\\.add\\.f32\\b","\\bcp\\.async\\.bulk\\.commit_group\\b","\\bcp\\.async\\.bulk\\.wait_group\\.read\\s+0\\b"]}
// Loads a tile of a tensor, squares it, and adds it to an array.
#include <cuda/ptx>
namespace ptx = cuda::ptx;

__global__ void add_squares(const void *map, float *sums)
{
    __shared__ alignas(128) float tile[256];
    __shared__ cuda::std::uint64_t loaded;
    bool leads = threadIdx.x < 32 && ptx::elect_sync(~0u);
    if (leads) {
        ptx::mbarrier_init(&loaded, 1);
        ptx::fence_proxy_async(ptx::space_shared);
        ptx::mbarrier_arrive_expect_tx(ptx::sem_release, ptx::scope_cta, ptx::space_shared, &loaded, sizeof tile);
        ptx::cp_async_bulk_tensor(ptx::space_cluster, ptx::space_global, tile, map, {0, int(blockIdx.x) * 16}, &loaded);
    }
    __syncthreads();
    while (!ptx::mbarrier_try_wait_parity(&loaded, 0)) {}
    tile[threadIdx.x] *= tile[threadIdx.x];
    ptx::fence_proxy_async(ptx::space_shared);
    __syncthreads();
    if (leads) {
        ptx::cp_reduce_async_bulk(ptx::space_global, ptx::space_shared, ptx::op_add, sums, tile, sizeof tile);
        ptx::cp_async_bulk_commit_group();
        ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
    }
}
