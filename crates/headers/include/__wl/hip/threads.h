// A thread's coordinates, barriers, fences and clocks.
#pragma once
#include <__wl/hip/vector_types.h>

namespace __wl {
#define WL_HIP_AXIS(axis)                                                                           \
    WL_DEVICE unsigned int thread_##axis() { return __builtin_amdgcn_workitem_id_##axis(); }          \
    WL_DEVICE unsigned int block_##axis() { return __builtin_amdgcn_workgroup_id_##axis(); }        \
    WL_DEVICE unsigned int threads_##axis() { return __builtin_amdgcn_workgroup_size_##axis(); }      \
    /* AMD measures the grid in threads. */                                                         \
    WL_DEVICE unsigned int blocks_##axis() { return __builtin_amdgcn_grid_size_##axis() / threads_##axis(); }
WL_HIP_AXIS(x)
WL_HIP_AXIS(y)
WL_HIP_AXIS(z)

struct coordinates {
    unsigned int x, y, z;
    WL_DEVICE operator dim3() const { return dim3(x, y, z); }
};
}  // namespace __wl

extern const __wl::coordinates threadIdx __wl_registers(__wl::thread_x, __wl::thread_y, __wl::thread_z);
extern const __wl::coordinates blockIdx __wl_registers(__wl::block_x, __wl::block_y, __wl::block_z);
extern const __wl::coordinates blockDim __wl_registers(__wl::threads_x, __wl::threads_y, __wl::threads_z);
extern const __wl::coordinates gridDim __wl_registers(__wl::blocks_x, __wl::blocks_y, __wl::blocks_z);

WL_DEVICE void __syncthreads() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
__device__ int __syncthreads_count(int predicate);
__device__ int __syncthreads_and(int predicate);
__device__ int __syncthreads_or(int predicate);

WL_DEVICE void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
WL_DEVICE void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
WL_DEVICE void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }

WL_HOST_DEVICE void abort() { __builtin_trap(); }

__host__ __device__ long clock();
__device__ long long clock64();
__device__ long long __clock();
__device__ long long __clock64();
__device__ long long wall_clock64();
__device__ unsigned int __smid();
