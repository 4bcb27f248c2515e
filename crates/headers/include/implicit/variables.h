// The built-in variables, and the counters that a thread can read.
#pragma once
#include <implicit/vector_types.h>

namespace __wl {
#define WL_AXIS(axis)                                                                       \
    WL_DEVICE unsigned int thread_##axis() { return __nvvm_read_ptx_sreg_tid_##axis(); }    \
    WL_DEVICE unsigned int block_##axis() { return __nvvm_read_ptx_sreg_ctaid_##axis(); }   \
    WL_DEVICE unsigned int threads_##axis() { return __nvvm_read_ptx_sreg_ntid_##axis(); }  \
    WL_DEVICE unsigned int blocks_##axis() { return __nvvm_read_ptx_sreg_nctaid_##axis(); }
WL_AXIS(x)
WL_AXIS(y)
WL_AXIS(z)

WL_DEVICE int warp_size() { return 32; }
}  // namespace __wl

extern const uint3 threadIdx __wl_registers(__wl::thread_x, __wl::thread_y, __wl::thread_z);
extern const uint3 blockIdx __wl_registers(__wl::block_x, __wl::block_y, __wl::block_z);
extern const dim3 blockDim __wl_registers(__wl::threads_x, __wl::threads_y, __wl::threads_z);
extern const dim3 gridDim __wl_registers(__wl::blocks_x, __wl::blocks_y, __wl::blocks_z);
extern const int warpSize __wl_registers(__wl::warp_size);

WL_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }
WL_HOST_DEVICE long clock() { return clock64(); }

WL_DEVICE unsigned int __pm0() { return __nvvm_read_ptx_sreg_pm0(); }
WL_DEVICE unsigned int __pm1() { return __nvvm_read_ptx_sreg_pm1(); }
WL_DEVICE unsigned int __pm2() { return __nvvm_read_ptx_sreg_pm2(); }
WL_DEVICE unsigned int __pm3() { return __nvvm_read_ptx_sreg_pm3(); }

WL_DEVICE void __prof_trigger(int counter) {
    asm volatile("pmevent %0;" :: "n"(counter));
}
