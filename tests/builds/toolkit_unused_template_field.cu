// builds: nvcc-12.9 -arch=sm_80 -c
// builds: nvcc-13.5 -arch=sm_80 -cubin
// fails: nvcc-13.5 -arch=sm_80 -c
template <class T> T clock_rate(const cudaDeviceProp &device) { return device.clockRate; }
__global__ void k(float *p) { *p *= *p; }
