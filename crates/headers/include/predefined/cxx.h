// What the device pass of CUDA and of HIP predefines. It takes its types from the x86-64 Linux host.

// The parser knows these words. They are macros because sources test them with `#ifndef`.
#define __host__ __host__
#define __device__ __device__
#define __global__ __global__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __forceinline__ __forceinline__
#define __noinline__ __noinline__
#define __grid_constant__ __grid_constant__
#define __launch_bounds__ __launch_bounds__
#define __cluster_dims__ __cluster_dims__
#define __maxnreg__ __maxnreg__
#define __align__ __align__
#define __builtin_align__ __align__

// The alternative spellings of operators.
#define and &&
#define and_eq &=
#define bitand &
#define bitor |
#define compl ~
#define not !
#define not_eq !=
#define or ||
#define or_eq |=
#define xor ^
#define xor_eq ^=

#define __STDCPP_DEFAULT_NEW_ALIGNMENT__ 16
#define __BIGGEST_ALIGNMENT__ 16
#define __WINT_TYPE__ unsigned int
#define __WINT_MAX__ 4294967295U

#define __INT64_TYPE__ long int
#define __INT64_MAX__ 9223372036854775807L
#define __INT64_C(c) c##L
#define __UINT64_TYPE__ long unsigned int
#define __UINT64_MAX__ 18446744073709551615UL
#define __UINT64_C(c) c##UL

#define __INTMAX_TYPE__ long int
#define __INTMAX_MAX__ 9223372036854775807L
#define __INTMAX_C(c) c##L
#define __UINTMAX_TYPE__ long unsigned int
#define __UINTMAX_MAX__ 18446744073709551615UL
#define __UINTMAX_C(c) c##UL
