// A matrix in compressed rows times a vector, with a warp for each row.
__global__ void sparse_product(int rows, const int *__restrict__ starts, const int *__restrict__ columns,
                               const double *__restrict__ values, const double *__restrict__ x, double *y) {
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    if (row >= rows) return;
    double sum = 0;
    for (int at = starts[row] + lane; at < starts[row + 1]; at += 32) sum += values[at] * x[columns[at]];
    for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0u, sum, offset);
    if (lane == 0) y[row] = sum;
}
