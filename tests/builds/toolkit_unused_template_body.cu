// builds: nvcc-12.9 -arch=sm_80 -c
// builds: nvcc-13.5 -arch=sm_80 -cubin
// fails: nvcc-13.5 -arch=sm_80 -c
#include <thrust/functional.h>
template <class T> T same(T x) { return thrust::identity<T>()(x); }
__global__ void k(float *p) { *p *= *p; }
