// The K nearest points of each query, kept sorted in registers.
template <int K, int Dimensions>
__global__ void neighbours(const float *points, int count, const float *queries, int *nearest) {
    int query = blockIdx.x * blockDim.x + threadIdx.x, index[K];
    float best[K];
#pragma unroll
    for (int k = 0; k < K; ++k) best[k] = 3e38f, index[k] = -1;
    for (int point = 0; point < count; ++point) {
        float distance = 0;
        for (int d = 0; d < Dimensions; ++d) {
            float step = points[point * Dimensions + d] - queries[query * Dimensions + d];
            distance += step * step;
        }
        int candidate = point;
#pragma unroll
        for (int k = 0; k < K; ++k) {
            if (distance >= best[k]) continue;
            float farther = best[k];
            int other = index[k];
            best[k] = distance, index[k] = candidate, distance = farther, candidate = other;
        }
    }
    for (int k = 0; k < K; ++k) nearest[query * K + k] = index[k];
}
template __global__ void neighbours<4, 3>(const float *, int, const float *, int *);
template __global__ void neighbours<16, 2>(const float *, int, const float *, int *);
