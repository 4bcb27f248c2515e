// launch: {"grid":[16,16,1],"block":[16,16,1],"args":[{"buf":"f32","n":1048576,"init":"random","range":[-2,2],"step":0.25},{"buf":"f32","n":1048576,"init":"random","range":[-2,2],"step":0.25},{"buf":"f32","n":1048576},{"i32":1024}],"tol":0}
// A product of square matrices. A block makes 64 by 64 results, and a thread 4 by 4.
extern "C" __global__ void k(const float *a, const float *b, float *c, int n) {
    __shared__ float left[16][64], right[16][64];
    const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 64, column = blockIdx.x * 64;
    float sums[4][4] = {};
    for (int start = 0; start < n; start += 16) {
        for (int i = 0; i < 4; i++) {
            left[x][y * 4 + i] = a[(row + y * 4 + i) * n + start + x];
            right[y][x + i * 16] = b[(start + y) * n + column + x + i * 16];
        }
        __syncthreads();
#pragma unroll
        for (int step = 0; step < 16; step++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++) sums[i][j] += left[step][y * 4 + i] * right[step][x * 4 + j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) c[(row + y * 4 + i) * n + column + x * 4 + j] = sums[i][j];
}
