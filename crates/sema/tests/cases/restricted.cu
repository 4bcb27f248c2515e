#include <cuda_fp16.h>

__device__ inline void uncalled(__half *p) { atomicAdd(p, *p); } // restricted: atomicAdd(__half*, __half)
template <class T> __device__ void never_instantiated(int a) { __dp4a(a, a, a); }

template <class T> __device__ void dropped(T *p, int a) {
    if constexpr (sizeof(T) == 0) {
        atomicAdd(p, *p);
        T copy = *p;
        atomicAdd(p, copy);
        *p = T::nothing + __dp4a(a, a, a); // restricted: __dp4a
    }
}
__global__ void k(double *p) { dropped(p, 1); }

__device__ __half scaled(__half h) { return h * 2.0f; } // error: ambiguous
__device__ __half root(__half h) { return sqrtf(h) + sqrt(h); } // error: `sqrt` is ambiguous
