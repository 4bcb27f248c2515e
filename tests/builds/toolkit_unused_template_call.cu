// builds: nvcc-12.9 -arch=sm_80 -c
// fails: nvcc-13.5 -arch=sm_80 -c
template <class T> void wait() { cudaThreadSynchronize(); }
__global__ void k(float *p) { *p *= *p; }
