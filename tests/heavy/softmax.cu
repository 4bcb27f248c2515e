// launch: {"grid":[2048,1,1],"block":[32,1,1],"args":[{"buf":"f32","n":4194304,"init":"random","range":[-8,8]},{"buf":"f32","n":4194304},{"i32":2048}],"tol":1e-05}
// The softmax of each row, in three passes by a warp.
__device__ float warp_sum(float x) {
    for (int by = 16; by > 0; by /= 2) x += __shfl_xor_sync(~0u, x, by);
    return x;
}

extern "C" __global__ void k(const float *x, float *y, int n) {
    x += blockIdx.x * n, y += blockIdx.x * n;
    float top = -1e30f, sum = 0;
    for (int i = threadIdx.x; i < n; i += 32) top = fmaxf(top, x[i]);
    for (int by = 16; by > 0; by /= 2) top = fmaxf(top, __shfl_xor_sync(~0u, top, by));
    for (int i = threadIdx.x; i < n; i += 32) sum += expf(x[i] - top);
    sum = warp_sum(sum);
    for (int i = threadIdx.x; i < n; i += 32) y[i] = expf(x[i] - top) / sum;
}
