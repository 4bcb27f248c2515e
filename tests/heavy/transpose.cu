// launch: {"grid":[64,64,1],"block":[32,8,1],"args":[{"buf":"u32","n":4194304,"init":"random"},{"buf":"u32","n":4194304},{"i32":2048}],"tol":0}
// Transposes a matrix through shared memory.
extern "C" __global__ void k(const unsigned *from, unsigned *to, int n) {
    __shared__ unsigned tile[32][33];
    const int x = threadIdx.x, column = blockIdx.x * 32, row = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32; y += 8) tile[y][x] = from[(row + y) * n + column + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += 8) to[(column + y) * n + row + x] = tile[x][y];
}
