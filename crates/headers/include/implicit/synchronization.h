// Block barriers, memory fences, and ways to pause or stop a thread.
#pragma once
#include <__wl/api.h>

WL_DEVICE void __syncthreads() { __nvvm_bar_sync(0); }
WL_DEVICE int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
WL_DEVICE int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
WL_DEVICE int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
WL_DEVICE int syncthreads_count(bool predicate) { return __syncthreads_count(predicate); }
WL_DEVICE bool syncthreads_and(bool predicate) { return __syncthreads_and(predicate); }
WL_DEVICE bool syncthreads_or(bool predicate) { return __syncthreads_or(predicate); }

WL_DEVICE void __barrier_sync(unsigned int id) { __nvvm_barrier_sync(id); }
WL_DEVICE void __barrier_sync_count(unsigned int id, unsigned int threads) {
    __nvvm_barrier_sync_cnt(id, threads);
}

WL_DEVICE void __threadfence_block() { __nvvm_membar_cta(); }
WL_DEVICE void __threadfence() { __nvvm_membar_gl(); }
WL_DEVICE void __threadfence_system() { __nvvm_membar_sys(); }

__wl_declared("sm_70+") WL_DEVICE void __nanosleep(unsigned int nanoseconds) {
    asm volatile("nanosleep.u32 %0;" :: "r"(nanoseconds));
}

WL_DEVICE void __trap() { __builtin_trap(); }
WL_DEVICE void __brkpt() { asm volatile("brkpt;"); }

// Programmatic dependent launch.
__wl_declared("cuda12.0+") __wl_needs("sm_90+") WL_DEVICE void cudaGridDependencySynchronize() {
    asm volatile("griddepcontrol.wait;" ::: "memory");
}
__wl_declared("cuda12.0+") __wl_needs("sm_90+")
WL_DEVICE void cudaTriggerProgrammaticLaunchCompletion() {
    asm volatile("griddepcontrol.launch_dependents;");
}
