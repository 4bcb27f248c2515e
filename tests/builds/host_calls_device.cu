// fails: nvcc-13.5 -arch=sm_80 -c
// builds: nvcc-13.5 -arch=sm_80 -cubin
__device__ int lane() { return threadIdx.x % 32; }
template <class T> __host__ __device__ T scaled(T x) { return x * lane(); }
__global__ void k(float *p) { *p = scaled(*p); }
