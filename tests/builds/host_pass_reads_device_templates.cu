// builds: nvcc-13.5 -arch=sm_80 -cubin
// fails: nvcc-13.5 -arch=sm_80 -c -DFIXED
// fails: nvcc-13.5 -arch=sm_80 -c -DEXPLICIT
// fails: nvcc-13.5 -arch=sm_80 -c -DDEDUCED
// fails: nvcc-13.5 -arch=sm_80 -c -DGENERIC
// builds: nvcc-13.5 -arch=sm_80 -c
#ifdef __CUDA_ARCH__
__device__ int add(void *) { return 1; }
#endif
template <class T> __global__ void reduce(T *p) {
#ifdef FIXED
    *p = add(nullptr);
#endif
    add(p);
}
#ifdef EXPLICIT
template __global__ void reduce(int *);
#endif
template <class T> __device__ auto deduced(T *p) { return add(p); }
__global__ void plain(int *p) {
#ifdef DEDUCED
    deduced(p);
#elif defined GENERIC
    [](auto q) { add(q); }(p);
#endif
}
void run(int *p) { reduce<<<1, 1>>>(p); }
