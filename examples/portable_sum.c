// expect: {"arch":"sm_70","ptx":["\\bshfl\\.sync\\.idx\\.b32","%laneid\\b"]}
// Sums the positive values, on NVIDIA and on AMD. Try `warplens check portable_sum.c --arch sm_70,gfx942,gfx1100`.
#include <gpuintrin.h>

__gpu_kernel void sum_positive(const int32_t *values, uint32_t *total)
{
    int32_t value = values[__gpu_block_id_x() * __gpu_num_threads_x() + __gpu_thread_id_x()];
    uint64_t positive = __gpu_ballot(~0ull, value > 0);
    if (value <= 0) return;
    uint32_t sum = __gpu_lane_sum_u32(positive, value);
    if (__gpu_is_first_in_lane(positive)) __atomic_fetch_add(total, sum, __ATOMIC_RELAXED);
}
