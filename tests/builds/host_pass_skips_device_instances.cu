// builds: nvcc-13.5 -arch=sm_80 --extended-lambda -c
#ifdef __CUDA_ARCH__
__device__ int add(void *) { return 1; }
constexpr int on_device = 1;
#else
constexpr int on_device = 0;
#endif
template <class T> struct Tile {
    static_assert(on_device * sizeof(T), "");
    __device__ void clear() { add(this); }
};
template <class T> __device__ auto deduced(T *p) { return add(p); }
template <class T> __host__ __device__ void both(T *p) { add(p); }
template <class T> __global__ void reduce(T *p) { *p = add(p) + deduced(p); Tile<T>().clear(); }
template <class F> __global__ void apply(F f) { f(); }
__global__ void plain(int *p) { both(p); }
template <class T> void run(T *p) {
    reduce<<<1, 1>>>(p);
    apply<<<1, 1>>>([=] __device__() { return add(p); });
}
void start(int *p) { run(p); }
