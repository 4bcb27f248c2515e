// launch: {"grid":[1,1,1],"block":[64,1,1],"shared":0,"args":[{"buf":"i32","n":512,"init":"random","range":[-999,999]},{"buf":"i32","n":384,"init":"zeros"}],"tol":0}
// Asynchronous copies, waited for through each interface. Every thread reads what another one copied.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
namespace cg = cooperative_groups;

extern "C" __global__ void k(const int *in, int *results)
{
    __shared__ __align__(16) int stage[2][64];
    __shared__ cuda::barrier<cuda::thread_scope_block> filled;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    cg::thread_block block = cg::this_thread_block();
    int t = threadIdx.x, *out = results + 6 * t;

    if (t < 16) __pipeline_memcpy_async(&stage[0][4 * t], in + 4 * t, 16, t % 2 ? 4 : 0);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    block.sync();
    *out++ = stage[0][63 - t];

    cg::memcpy_async(block, stage[1], in + 64, sizeof stage[1]);
    cg::wait(block);
    *out++ = stage[1][63 - t];

    if (t == 0) init(&filled, block.size());
    block.sync();
    int sum = 0;
    for (int round = 0; round < 3; ++round) {
        cuda::memcpy_async(block, stage[0], in + 64 * round, cuda::aligned_size_t<4>(sizeof stage[0]), filled);
        filled.arrive_and_wait();
        sum = 3 * sum + stage[0][63 - t];
        filled.wait(filled.arrive());
    }
    *out++ = sum;

    auto shared = cuda::make_pipeline(block, &state);
    for (int fetched = 0, used = 0; used < 5; ++used) {
        for (; fetched < 5 && fetched < used + 2; ++fetched) {
            shared.producer_acquire();
            cuda::memcpy_async(block, stage[fetched % 2], in + 64 * fetched, sizeof stage[0], shared);
            shared.producer_commit();
        }
        shared.consumer_wait();
        sum = 2 * sum + stage[used % 2][63 - t];
        shared.consumer_release();
    }
    *out++ = sum;
    block.sync();

    auto own = cuda::make_pipeline();
    for (int i = 0; i < 2; ++i) {
        own.producer_acquire();
        cuda::memcpy_async(&stage[i][t], in + 384 + 64 * i + t, sizeof(int), own);
        own.producer_commit();
    }
    for (int i = 0; i < 2; ++i) {
        own.consumer_wait();
        *out++ = stage[i][t];
        own.consumer_release();
    }
}
