//// nvcc-13.5 -arch=sm_80
// help: mark it `__host__ __device__`, or build with `--expt-relaxed-constexpr`
// help: declare it `__device__` or `__constant__`, or define it inside the function
constexpr int twice(int x) { return 2 * x; } // => __host__ __device__ constexpr int twice(int x) { return 2 * x; }
constexpr int first[] = {1, 2}; // => __device__ constexpr int first[] = {1, 2};
constexpr int second[] = {1, 2}; // => __constant__ constexpr int second[] = {1, 2};
constexpr int third[] = {1, 2}; // =>
__global__ void k(int *x) {
    // => constexpr int third[] = {1, 2};
    *x = twice(*x) + first[*x] + second[*x] + third[*x];
}

//// nvcc-13.5 -arch=sm_80 -D__CUDA_NO_HALF_OPERATORS__ -D__CUDA_NO_HALF_CONVERSIONS__ -D__CUDA_NO_HALF2_OPERATORS__
// help: a `__CUDA_NO_*_OPERATORS__` macro turns these operators off: call `__hadd` and its kin, convert to `float`, or build without the macro
#include <cuda_fp16.h>
__global__ void k(__half *x, __half2 *y, float *z) {
    x[0] = x[1] + x[2]; // => x[0] = __hadd(x[1], x[2]);
    y[0] = y[1] * y[2]; // => y[0] = __hmul2(y[1], y[2]);
    *z = x[1] - x[2]; // => *z = __half2float(x[1]) - __half2float(x[2]);
}

//// nvcc-13.5 -arch=sm_80
// help: use `__shfl_down_sync`, which takes a mask of lanes first
// help: use `shfl.sync`, which takes a mask of lanes last
// help: did you mean `popc`?
__global__ void k(int *x) {
    *x = __shfl_down(*x, 1); // => *x = __shfl_down_sync(~0u, *x, 1);
    asm volatile("shfl.up.b32 %0, %0, 1, 0;" : "+r"(*x)); // => asm volatile("shfl.sync.up.b32 %0, %0, 1, 0, -1;" : "+r"(*x));
    asm volatile("popcc.b32 %0, %0;" : "+r"(*x)); // => asm volatile("popc.b32 %0, %0;" : "+r"(*x));
}

//// nvcc-13.5 -arch=sm_80
// help: put `{` and `}` around the text, which makes its names local
__global__ void k(unsigned *x) {
#pragma unroll
    for (int i = 0; i < 4; ++i)
        asm volatile("bra L; L: add.u32 %0, %0, 1;" : "+r"(x[i])); // => asm volatile("{ bra L; L: add.u32 %0, %0, 1; }" : "+r"(x[i]));
}

//// nvcc-13.5 -arch=sm_80
// help: declare the largest as `__device__ const`
__constant__ int table[20000] = {1, 2}; // => __device__ const int table[20000] = {1, 2};
__global__ void k(int *x) { *x = table[*x]; }

//// nvcc-13.5 -arch=sm_80
// help: they take 80000; more can be had only as dynamic shared memory, through `extern __shared__`
__global__ void k(int *x) {
    __shared__ int tile[20000]; // => extern __shared__ int tile[];
    tile[x[0]] = x[1];
    __syncthreads();
    *x = tile[x[2]];
}

//// nvcc-13.5 -arch=sm_80 -Xptxas --warning-as-error
// help: ptxas ignores the number of blocks; of this size, 2 fit
__global__ void __launch_bounds__(1024, 4) k(int *x) { *x = 0; } // => __global__ void __launch_bounds__(1024, 2) k(int *x) { *x = 0; }

//// nvcc-13.5 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
// help: add an `#else` with a fallback, or with `__trap();` so that a launch fails
__global__ void k(int *x) {
#if __CUDA_ARCH__ >= 800
    *x = __reduce_add_sync(1u, *x);
// => #else
// => __trap();
#endif
}
void launch(int *x) { k<<<1, 1>>>(x); }

//// nvcc-13.5 -arch=sm_80
// Only `compile` gives this one.
// help: instantiate it, as in `template __global__ void fill<...>(...);`
template <class T> __global__ void fill(T *x) { *x = 0; }
// => template __global__ void fill<int>(int *);
