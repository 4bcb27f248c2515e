// expect: {"arch":"gfx1250","llvm":["@llvm\\.amdgcn\\.cluster\\.id\\.x\\(","@llvm\\.amdgcn\\.ds\\.bpermute\\("]}
// Adds up each wave's values for its cluster. Only gfx1250 and gfx1251 have clusters.
#include <hip/hip_runtime.h>

extern "C" __global__ void cluster_totals(const int *values, int *totals)
{
    int sum = values[blockIdx.x * blockDim.x + threadIdx.x];
    for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_down(sum, step);
    if (__lane_id() == 0) atomicAdd(totals + __builtin_amdgcn_cluster_id_x(), sum);
}
