// Sums points into the cells of a grid.
#include <cuda_fp16.h>

template <class T>
__device__ void add_point(T *cells, int cell, T point) {
  atomicAdd(cells + cell, point);
}

template <class T>
__global__ void pool(T *cells, const int *cell_of, const T *points) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  add_point(cells, cell_of[i], points[i]);
}

template __global__ void pool(__half *, const int *, const __half *);
