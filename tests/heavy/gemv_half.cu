// launch: {"grid":[512,1,1],"block":[32,4,1],"args":[{"buf":"f16","n":4194304,"init":"random","range":[-2,2],"step":0.25},{"buf":"f16","n":2048,"init":"random","range":[-2,2],"step":0.25},{"buf":"f32","n":2048},{"i32":2048}],"tol":0}
// A matrix of halves times a vector, a row for each warp.
#include <cuda_fp16.h>

__device__ float warp_sum(float x) {
    for (int by = 16; by > 0; by /= 2) x += __shfl_xor_sync(~0u, x, by);
    return x;
}

extern "C" __global__ void k(const half *__restrict__ w, const half *__restrict__ x, float *y, int n) {
    const int row = blockIdx.x * 4 + threadIdx.y;
    float sum = 0;
    for (int i = threadIdx.x; i < n; i += 32) sum += __half2float(w[row * n + i] * x[i]);
    sum = warp_sum(sum);
    if (threadIdx.x == 0) y[row] = sum;
}
