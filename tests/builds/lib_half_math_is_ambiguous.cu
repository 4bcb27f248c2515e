// fails: nvcc-13.5 -arch=sm_80 -cubin
// fails: nvcc-13.5 -arch=sm_80 -cubin --expt-relaxed-constexpr
#include <cuda_fp16.h>
__global__ void k(__half *x, float *y) { *y = sqrt(*x); }
