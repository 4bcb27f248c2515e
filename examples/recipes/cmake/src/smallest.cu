#include "reduce.cuh"

__global__ void smallest(int *x) { x[threadIdx.x] = warp_min(x[threadIdx.x]); }
