// builds: nvcc-12.9 -arch=sm_80 -cubin
// fails: nvcc-13.5 -arch=sm_80 -cubin
#include <thrust/functional.h>
template <class T> struct Square : thrust::unary_function<T, T> {};
__global__ void k(float *p) { *p *= *p; }
