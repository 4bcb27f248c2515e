// An unrolled walk down the rows of a tile, inside the loop over tiles.
extern "C" __global__ void k(const float *__restrict__ x, float *out, int pitch, int n) {
    float sum = 0;
    for (int column = threadIdx.x; column < n; column += 32) {
#pragma unroll
        for (int row = 0; row < 128; row += 8) sum += x[(row + (int)threadIdx.y) * pitch + column];
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}
