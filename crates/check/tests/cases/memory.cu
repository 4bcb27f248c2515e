// The sizes of shared and constant variables.
__device__ inline void exchange(float* s, float* x) { s[threadIdx.x] = *x; __syncthreads(); *x = s[threadIdx.y]; }

//--- exactly_the_limit
__global__ void k(float* x) { __shared__ float s[12288]; exchange(s, x); }

//--- one_word_more --arch=sm_80,sm_90,sm_90a
__global__ void k(float* x) { __shared__ float s[12289]; exchange(s, x); } //~ too-much-memory sm_80, sm_90

//--- the_limit_of_a_suffix --arch=sm_90a,sm_120a
__global__ void k(float* x) { __shared__ float s[30000]; exchange(s, x); } //~ too-much-memory sm_120a

//--- an_older_toolkit --arch=sm_90a --cuda=12.9
__global__ void k(float* x) { __shared__ float s[12289]; exchange(s, x); } //~ too-much-memory sm_90a

//--- those_of_callees_add_up
template <int N> __device__ void step(float* x) { __shared__ float s[N]; exchange(s, x); } //~ too-much-memory sm_75, sm_80
__global__ void k(float* x) { step<7000>(x); step<6000>(x); }

//--- one_variable_counts_once
template <int N> __device__ void step(float* x) { __shared__ float s[N]; exchange(s, x); }
__global__ void k(float* x) { step<7000>(x); step<7000>(x); }
__global__ void other(float* x) { step<8000>(x); }

//--- a_size_that_depends_on_the_target
__global__ void k(float* x) { __shared__ float s[__CUDA_ARCH__ * 16]; exchange(s, x); } //~ too-much-memory sm_80

//--- two_halves
__global__ void k(float* x) { __shared__ float s[2][8000]; exchange(s[0], x); } //~ too-much-memory sm_75, sm_80

//--- behind_a_constant_argument
__device__ void maybe(bool on, float* x) { __shared__ float s[20000]; if (on) exchange(s, x); }
__global__ void k(float* x) { maybe(false, x); }

//--- never_read
__global__ void k(float* x) { __shared__ float s[20000]; s[threadIdx.x] = *x; } //~ undetermined sm_75, sm_80

//--- only_constant_indices
__global__ void k(float* x) { __shared__ float s[20000]; s[1] = *x; __syncthreads(); *x = s[1]; } //~ undetermined sm_75, sm_80

//--- a_member_that_nobody_reads
struct Storage { float used[32], spare[20000]; };
__global__ void k(float* x) { __shared__ Storage s; exchange(s.used, x); } //~ undetermined sm_75, sm_80

//--- dynamic
__global__ void k(float* x) { extern __shared__ float s[]; exchange(s + 20000, x); }

//--- constants_up_to_the_limit
__constant__ float table[16384];
__global__ void k(float* x) { *x = table[threadIdx.x]; }

//--- constants_past_it
static __constant__ float table[16384]; //~ too-much-memory sm_75, sm_80
__constant__ char flag;
__global__ void k() {}

//--- padding_counts
__global__ void k(float* x) {
  __shared__ float a[1];
  __shared__ __align__(1024) float b[12100]; //~ too-much-memory sm_75, sm_80
  exchange(a, x); exchange(b, x);
}

//--- the_other_order_needs_no_padding
__global__ void k(float* x) {
  __shared__ __align__(1024) float b[12100];
  __shared__ float a[1];
  exchange(a, x); exchange(b, x);
}

//--- padding_between_functions_is_unknown
__device__ void first(float* x) { __shared__ float a[1]; exchange(a, x); }
__global__ void k(float* x) {
  __shared__ __align__(1024) float b[12100]; //~ undetermined sm_75, sm_80
  first(x); exchange(b, x);
}

//--- constants_are_padded_too
__constant__ char a[1];
__constant__ __align__(1024) char b[65535]; //~ too-much-memory sm_75, sm_80
__global__ void k(char* p) { *p = a[0] + b[*p]; }

//--- launch_bounds --arch=sm_80,sm_86,sm_89
__global__ void __launch_bounds__(256, 8) a(int* p) { *p = 0; } //~ launch-bounds sm_86, sm_89
__global__ void __launch_bounds__(32, 20) b(int* p) { *p = 0; } //~ launch-bounds sm_86
__global__ void __launch_bounds__(97, 13) c(int* p) { *p = 0; } //~ launch-bounds sm_86, sm_89
__global__ void __launch_bounds__(256, 6) d(int* p) { *p = 0; }
