// One step of diffusion in three dimensions. Each thread walks down a column.
constexpr int SIDE = 16;

__global__ void heat(const float *__restrict__ now, float *__restrict__ next, int nx, int ny, int nz, float rate) {
    __shared__ float plane[SIDE][SIDE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int x = min((int)blockIdx.x * (SIDE - 2) + tx, nx - 1), y = min((int)blockIdx.y * (SIDE - 2) + ty, ny - 1);
    bool is_inner = tx > 0 && ty > 0 && tx < SIDE - 1 && ty < SIDE - 1 && x < nx - 1 && y < ny - 1;
    size_t at = (size_t)y * nx + x, layer = (size_t)nx * ny;
    float below = now[at], here = now[at + layer];
    for (int z = 1; z < nz - 1; ++z) {
        at += layer;
        float above = now[at + layer];
        plane[ty][tx] = here;
        __syncthreads();
        if (is_inner) {
            float around = plane[ty][tx - 1] + plane[ty][tx + 1] + plane[ty - 1][tx] + plane[ty + 1][tx];
            next[at] = here + rate * (around + below + above - 6 * here);
        }
        __syncthreads();
        below = here, here = above;
    }
}
