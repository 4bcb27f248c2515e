// builds: nvcc-13.5 -arch=sm_80 -c
#include <thrust/functional.h>
namespace own {
namespace thrust { struct identity {}; }
void cudaThreadSynchronize();
template <class T> void wait(thrust::identity) { cudaThreadSynchronize(); }
}
int warp_size(cudaDeviceProp device) { return device.warpSize; }
template <class T> int clock_rate(T device) { return device.clockRate; }
template <class T> void limit(T it) { cudaThreadSetLimit(it, 0); }
__global__ void k(float *p) { *p *= *p; }
