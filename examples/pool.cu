// Builds for sm_70 and later, though no line says so. Try `warplens check pool.cu --arch sm_60,sm_61,sm_70,sm_80`.
#include <cuda_fp16.h>

template <class T> __global__ void pool(const T *points, const int *cell_of, T *cells)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(cells + cell_of[i], points[i]);
}

// The first of these builds everywhere.
template __global__ void pool<float>(const float *, const int *, float *);
template __global__ void pool<__half>(const __half *, const int *, __half *);
