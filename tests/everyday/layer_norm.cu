// One block normalises one row.
#include <cuda_fp16.h>

__device__ float block_sum(float value, float *partial) {
    for (int offset = 16; offset > 0; offset /= 2) value += __shfl_xor_sync(~0u, value, offset);
    __syncthreads();
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = value;
    __syncthreads();
    float total = 0;
    for (unsigned warp = 0; warp < blockDim.x / 32; ++warp) total += partial[warp];
    return total;
}

__global__ void layer_norm(const __half *in, const __half *gain, const __half *bias, __half *out, int width) {
    __shared__ float partial[32];
    in += (size_t)blockIdx.x * width, out += (size_t)blockIdx.x * width;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < width; i += blockDim.x) {
        float x = __half2float(in[i]);
        sum += x, squares += x * x;
    }
    float mean = block_sum(sum, partial) / width;
    float scale = rsqrtf(block_sum(squares, partial) / width - mean * mean + 1e-5f);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        out[i] = __hfma(__float2half((__half2float(in[i]) - mean) * scale), gain[i], bias[i]);
}
