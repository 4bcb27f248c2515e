#pragma warplens textual
// AMD's half of <gpuintrin.h>. The lanes of a wave run in step, so most functions have no use for the mask.
#pragma once

#define __gpu_kernel __attribute__((amdgpu_kernel, visibility("protected")))

// AMD measures a grid in threads.
#define __WL_GPU_AXIS(axis) \
    __WL_GPU_FUNCTION uint32_t __gpu_block_id_##axis(void) { return __builtin_amdgcn_workgroup_id_##axis(); } \
    __WL_GPU_FUNCTION uint32_t __gpu_num_threads_##axis(void) { return __builtin_amdgcn_workgroup_size_##axis(); } \
    __WL_GPU_FUNCTION uint32_t __gpu_thread_id_##axis(void) { return __builtin_amdgcn_workitem_id_##axis(); } \
    __WL_GPU_FUNCTION uint32_t __gpu_num_blocks_##axis(void) { \
        return __builtin_amdgcn_grid_size_##axis() / __gpu_num_threads_##axis(); \
    }
__WL_GPU_AXIS(x)
__WL_GPU_AXIS(y)
__WL_GPU_AXIS(z)

__WL_GPU_FUNCTION uint32_t __gpu_num_lanes(void) { return __builtin_amdgcn_wavefrontsize(); }
__WL_GPU_FUNCTION uint32_t __gpu_lane_id(void) { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
__WL_GPU_FUNCTION uint64_t __gpu_lane_mask(void) { return __builtin_amdgcn_read_exec(); }

__WL_GPU_FUNCTION uint64_t __gpu_ballot(uint64_t __mask, __WL_GPU_BOOL __vote) {
    return __builtin_amdgcn_ballot_w64(__vote) & __mask;
}

__WL_GPU_FUNCTION uint32_t __gpu_shuffle_idx_u32(uint64_t __mask, uint32_t __lane, uint32_t __x, uint32_t __width) {
    uint32_t __source = (__gpu_lane_id() & -__width) | (__lane & (__width - 1));
    return __builtin_amdgcn_ds_bpermute(4 * __source, __x);
}

__WL_GPU_FUNCTION uint32_t __gpu_read_first_lane_u32(uint64_t __mask, uint32_t __x) {
    return __builtin_amdgcn_readfirstlane(__x);
}

__WL_GPU_FUNCTION void __gpu_sync_threads(void) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
__WL_GPU_FUNCTION void __gpu_sync_lane(uint64_t __mask) { __builtin_amdgcn_wave_barrier(); }

__WL_GPU_FUNCTION __WL_GPU_BOOL __gpu_is_ptr_local(void *__pointer) {
    return __builtin_amdgcn_is_shared((__gpu_generic void *)__pointer);
}
__WL_GPU_FUNCTION __WL_GPU_BOOL __gpu_is_ptr_private(void *__pointer) {
    return __builtin_amdgcn_is_private((__gpu_generic void *)__pointer);
}

__attribute__((noreturn)) __WL_GPU_FUNCTION void __gpu_exit(void) { __builtin_amdgcn_endpgm(); }
__WL_GPU_FUNCTION void __gpu_thread_suspend(void) { __builtin_amdgcn_s_sleep(2); }
