// Written for Pascal, which CUDA 13 no longer builds for.
__global__ void warp_sum(float *x) {
    float sum = x[threadIdx.x];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down(sum, step);
    x[threadIdx.x] = sum;
}
