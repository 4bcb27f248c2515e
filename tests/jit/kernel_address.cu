template <int N> __global__ void work(int* p) { *p = N; }
__global__ void dummy() { void* unused = (void*)&work<4>; }
__global__ void later();
__global__ void publish(void **p) { p[0] = (void *)later; p[1] = (void *)publish; }
__global__ void later() {}
