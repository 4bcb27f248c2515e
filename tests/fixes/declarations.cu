// Findings outside any body. nvcc's host pass must still see the header and the kernels.
#include <cuda/barrier>
#include <mma.h>

using namespace nvcuda;

struct Taps { float weight[4]; };

__device__ double atomicAdd(double *cell, double amount) { return *cell += amount; }

__global__ void __cluster_dims__(2, 1, 1) paired(double *x) { atomicAdd(x, 1.0); }
__global__ void __launch_bounds__(128, 1, 2) bounded(int *x) { *x = 1; }
__global__ void filter(const __grid_constant__ Taps taps, float *x) { *x *= taps.weight[1]; }

#define DOT(name) extern "C" __global__ void name(int *x) { *x = __dp4a(x[1], x[2], 0); }
DOT(dot)

void launch(double *a, int *b, float *c) {
    paired<<<2, 1>>>(a);
    bounded<<<1, 128>>>(b);
    filter<<<1, 1>>>(Taps{}, c);
}
