//// nvcc-12.9 -gencode arch=compute_52,code=sm_52 -gencode arch=compute_90,code=sm_90
// help: guard the `#include`, and all that uses it, with `#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700`, or drop sm_52
// => #if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
#include <cuda_awbarrier.h>
__global__ void wait(nvcuda::experimental::awbarrier *all) { all->arrive_and_wait(); }
void launch() { wait<<<1, 1>>>(nullptr); }
// => #endif

//// nvcc-12.9 -gencode arch=compute_52,code=sm_52 -gencode arch=compute_90,code=sm_90
// help: guard your definition with `#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600`, or drop sm_90
// help: guard it with `#if __CUDA_ARCH__ >= 700`, or drop sm_52
// help: guard `__cluster_dims__` alone with `#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900`, or drop sm_52
// help: guard the whole macro call with `#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 610`, or drop sm_52
// => #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *cell, double amount) { return *cell += amount; }
// => #endif
__global__ void
// => #if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
__cluster_dims__(2, 1, 1)
// => #endif
paired(double *x) {
    atomicAdd(x, 1.0);
// => #if __CUDA_ARCH__ >= 700
    __nanosleep(8);
// => #endif
}
#define DOT(name) extern "C" __global__ void name(int *x) { *x = __dp4a(x[1], x[2], 0); }
// => #if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 610
DOT(dot)
// => #endif
void launch(double *x) { paired<<<2, 1>>>(x); }

//// nvcc-13.5 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90
// help: guard it, and all that uses it, with `#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900`, or drop sm_80
#include <cooperative_groups.h>
// => #if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
__device__ void meet(cooperative_groups::cluster_group *all) {}
__global__ void k() { meet(nullptr); }
void launch() { k<<<1, 1>>>(); }
// => #endif
