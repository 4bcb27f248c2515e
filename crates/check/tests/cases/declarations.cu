// What the front end refuses, reached or not.

//--- in_an_uncalled_function
inline __device__ int f(int x) { return __reduce_add_sync(~0u, x); } //~ unavailable sm_75

//--- under_a_false_if_constexpr
__global__ void k(int* x) { if constexpr (false) *x = __reduce_add_sync(~0u, *x); } //~ unavailable sm_75

//--- in_a_template_that_is_never_instantiated --arch=sm_52,sm_60
template <class T> __device__ void f(T* x) { atomicAdd(x, 1.0); }

//--- one_cause_for_several_instantiations --arch=sm_52,sm_60
template <int N> __global__ void k(double* x) { atomicAdd(x, double(N)); } //~ unavailable sm_52
template __global__ void k<1>(double*);
template __global__ void k<2>(double*);

//--- a_collision --arch=sm_52,sm_60
__device__ void atomicAdd(double* at, double v) { *at += v; } //~ collision sm_60
__global__ void k(double* x) { atomicAdd(x, 1.0); }

//--- cluster_attributes --arch=sm_80,sm_90
__global__ void __cluster_dims__(2, 1, 1) a() {} //~ unavailable sm_80
__global__ void __launch_bounds__(128, 1, 2) b() {} //~ unavailable sm_80
__global__ void __launch_bounds__(128, 1) c() {}

//--- a_static_assertion
static_assert(__CUDA_ARCH__ >= 800, "needs Ampere"); //~ static-assert sm_75

//--- large_kernel_parameters --arch=sm_61,sm_70
struct Table { char bytes[4089]; };
__global__ void fits(Table table, int) {}
__global__ void too_large(Table table, char* out) { *out = table.bytes[1]; } //~ unavailable sm_61

//--- a_half_added_to_a_float
#include <cuda_fp16.h>
__global__ void k(float* sum, __half x) { *sum += x; } //~ invalid-code sm_75, sm_80

//--- a_choice_of_bit_fields
struct Flags { unsigned a : 3, b : 5; };
__global__ void k(Flags* f, bool first) { (first ? f->a : f->b) = 1; } //~ undetermined sm_75, sm_80

//--- a_launch_in_device_code
__global__ void child() {}
__global__ void k() { child<<<1, 1>>>(); } //~ invalid-code sm_75, sm_80

//--- a_library_name_that_is_not_modelled
#include <cuda/std/utility>
using namespace cuda::std;
__global__ void k(int* x) { *x = in_range<char>(*x); } //~ undetermined sm_75, sm_80

//--- a_library_function_that_an_argument_may_bring
#include <cuda/std/array>
__global__ void k(cuda::std::array<int, 2> a, int* x) { *x = unheard_of(a); } //~ undetermined sm_75, sm_80

//--- one_cause_in_a_library_template --arch=sm_80
#include <cuda/ptx>
__global__ void k() { cuda::ptx::fence(cuda::ptx::sem_sc, cuda::ptx::scope_cluster); } //~ unavailable sm_80

//--- a_block_size --arch=sm_80,sm_90
__global__ void __block_size__((64, 2, 1), (2, 1, 1)) k(int* p) { *p = 0; } //~ unavailable sm_80

//--- a_block_size_above_the_launch_bounds --arch=sm_90
__global__ void __block_size__((64, 2, 1)) __launch_bounds__(64) k(int* p) { *p = 0; } //~ invalid-code sm_90

//--- two_sizes_of_a_cluster --arch=sm_90
__global__ void __block_size__((64, 2, 1), (2, 1, 1)) __cluster_dims__(2) k(int* p) { *p = 0; } //~ invalid-code sm_90

//--- an_assertion_behind_another_class
template <int Arch> struct Pipeline {
    static_assert(Arch >= 800); //~ static-assert sm_75
    static constexpr int stages = 3;
};
template <int Arch> struct Traits { static constexpr int stages = Pipeline<Arch>::stages; };
__global__ void run(int *out) {
#ifdef __CUDA_ARCH__
    *out = Traits<__CUDA_ARCH__>::stages;
#endif
}

//--- an_assertion_that_only_a_newer_target_meets
template <int Bytes> struct Tile {
    static_assert(Bytes <= 64); //~ static-assert sm_80
    static constexpr int bytes = Bytes;
};
template <int Bytes> struct Traits { static constexpr int bytes = Tile<Bytes>::bytes; };
__global__ void run(int *out) {
#if __CUDA_ARCH__ == 800
    *out = Traits<128>::bytes;
#else
    *out = Traits<64>::bytes;
#endif
}

//--- guards_that_overlap
template <class T> __device__ int width();
struct Warp {
#if __CUDA_ARCH__ >= 800
    __device__ int sum(int);
#endif
#if __CUDA_ARCH__ <= 800
    __device__ int sum(int); //~ invalid-code sm_80
#endif
};

//--- enumerators_outside_their_template
template <class T> struct Sized { enum class Size : int; };
template <class T> enum class Sized<T>::Size : int { bytes = sizeof(T) };
__global__ void k(int* x) { *x = int(Sized<int>::Size::bytes); } //~ undetermined sm_75, sm_80
