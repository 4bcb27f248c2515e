// builds: nvcc-13.5 -arch=sm_80 -c
// builds: nvcc-12.9 -arch=sm_80 -c
#include <cuda_occupancy.h>
template <class T> __global__ void clear(T *x) { *x = 0; }

void launch(int *x, const cudaDeviceProp &device) {
    cudaOccDeviceProp limits(device);
    cudaOccFuncAttributes attributes;
    cudaOccDeviceState state;
    cudaOccResult result;
    cudaOccMaxActiveBlocksPerMultiprocessor(&result, &limits, &attributes, &state, 128, 0);
    clear<<<result.activeBlocksPerMultiprocessor, 128>>>(x);
}
