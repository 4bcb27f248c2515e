// Statements in the places that a guard has to fit into.
__host__ __device__ int both(int x) {
#ifdef __CUDA_ARCH__
    x = __dp4a(x, x, 0);
#endif
    return x;
}

#define NAP(time) __nanosleep(time)

template <class T> __global__ void mixed(T *x) {
    if (*x) *x = __dp4a(1, 2, *x); else NAP(8);
    auto total = [&] { return __shfl_down(*x, 1); };
    for (int i = 0; i < 2; ++i)
        asm volatile("cp.async.wait_all;");
    int sum = __reduce_add_sync(1u, total());  // The rest of the block needs it.
    *x = both(sum);
}

int launch(int *x) {
    mixed<<<1, 32>>>(x);
    return both(1);
}
