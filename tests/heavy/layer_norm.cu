// launch: {"grid":[2048,1,1],"block":[32,1,1],"args":[{"buf":"f32","n":4194304,"init":"random"},{"buf":"f32","n":2048,"init":"random"},{"buf":"f32","n":4194304},{"i32":2048}],"tol":0.0001}
// Normalises each row, through pointers that are restricted only in a helper.
__device__ float warp_sum(float x) {
    for (int by = 16; by > 0; by /= 2) x += __shfl_xor_sync(~0u, x, by);
    return x;
}

__device__ void normalise(const float *__restrict__ x, const float *__restrict__ gain, float *__restrict__ y, int n) {
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < n; i += 32) sum += x[i], squares += x[i] * x[i];
    const float mean = warp_sum(sum) / n, scale = rsqrtf(warp_sum(squares) / n - mean * mean + 1e-5f);
    for (int i = threadIdx.x; i < n; i += 32) y[i] = (x[i] - mean) * scale * gain[i];
}

extern "C" __global__ void k(const float *x, const float *gain, float *y, int n) {
    normalise(x + blockIdx.x * n, gain, y + blockIdx.x * n, n);
}
