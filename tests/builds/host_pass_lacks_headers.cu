// builds: nvcc-13.5 -arch=sm_80 -cubin -DPRINT -DASSERT
// builds: nvcc-13.5 -arch=sm_80 -c -DPRINT -DASSERT -DINCLUDES
// builds: nvcc-13.5 -arch=sm_80 -c -DPRINT -include iostream
// builds: nvcc-13.5 -arch=sm_80 -c
// fails: nvcc-13.5 -arch=sm_80 -c -DPRINT
// fails: nvcc-12.9 -arch=sm_80 -c -DASSERT -include iostream
#include <cuda_runtime.h>
#ifdef INCLUDES
#include <cassert>
#include <cstdio>
#endif
template <class T> __device__ void show(T *p) { printf("%d", *p); }
__global__ void k(int *p) {
    show(p);
#if defined PRINT || defined __CUDA_ARCH__
    printf("%d", *p);
#endif
#ifdef ASSERT
    assert(p);
#endif
}
