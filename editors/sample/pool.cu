#include <cuda_fp16.h>

template <class T>
__global__ void pool(T *cells, int *of, T *points) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(cells + of[i], points[i]);
}

template __global__ void pool(__half *, int *, __half *);
