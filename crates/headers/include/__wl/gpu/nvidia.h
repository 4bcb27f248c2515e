#pragma warplens textual
// NVIDIA's half of <gpuintrin.h>.
#pragma once

#define __gpu_kernel __attribute__((nvptx_kernel, visibility("protected")))

#define __WL_GPU_AXIS(axis) \
    __WL_GPU_FUNCTION uint32_t __gpu_num_blocks_##axis(void) { return __nvvm_read_ptx_sreg_nctaid_##axis(); } \
    __WL_GPU_FUNCTION uint32_t __gpu_block_id_##axis(void) { return __nvvm_read_ptx_sreg_ctaid_##axis(); } \
    __WL_GPU_FUNCTION uint32_t __gpu_num_threads_##axis(void) { return __nvvm_read_ptx_sreg_ntid_##axis(); } \
    __WL_GPU_FUNCTION uint32_t __gpu_thread_id_##axis(void) { return __nvvm_read_ptx_sreg_tid_##axis(); }
__WL_GPU_AXIS(x)
__WL_GPU_AXIS(y)
__WL_GPU_AXIS(z)

__WL_GPU_FUNCTION uint32_t __gpu_num_lanes(void) { return __nvvm_read_ptx_sreg_warpsize(); }
__WL_GPU_FUNCTION uint32_t __gpu_lane_id(void) { return __nvvm_read_ptx_sreg_laneid(); }
__WL_GPU_FUNCTION uint64_t __gpu_lane_mask(void) { return __nvvm_activemask(); }

__WL_GPU_FUNCTION uint64_t __gpu_ballot(uint64_t __mask, __WL_GPU_BOOL __vote) {
    return __nvvm_vote_ballot_sync((uint32_t)__mask, __vote) & (uint32_t)__mask;
}

__WL_GPU_FUNCTION uint32_t __gpu_shuffle_idx_u32(uint64_t __mask, uint32_t __lane, uint32_t __x, uint32_t __width) {
    // shfl takes the lane bits that select a segment, above the highest lane it may read.
    return __nvvm_shfl_sync_idx_i32((uint32_t)__mask, __x, __lane, (32 - __width) << 8 | 31);
}

__WL_GPU_FUNCTION uint32_t __gpu_read_first_lane_u32(uint64_t __mask, uint32_t __x) {
    return __gpu_shuffle_idx_u32(__mask, __builtin_ctz((uint32_t)__mask), __x, 32);
}

__WL_GPU_FUNCTION void __gpu_sync_threads(void) { __nvvm_bar_sync(0); }
__WL_GPU_FUNCTION void __gpu_sync_lane(uint64_t __mask) { __nvvm_bar_warp_sync((uint32_t)__mask); }

__WL_GPU_FUNCTION __WL_GPU_BOOL __gpu_is_ptr_local(void *__pointer) { return __nvvm_isspacep_shared(__pointer); }
__WL_GPU_FUNCTION __WL_GPU_BOOL __gpu_is_ptr_private(void *__pointer) { return __nvvm_isspacep_local(__pointer); }

__attribute__((noreturn)) __WL_GPU_FUNCTION void __gpu_exit(void) { __nvvm_exit(); }

__WL_GPU_FUNCTION void __gpu_thread_suspend(void) {
#if __CUDA_ARCH__ >= 700
    __asm__ volatile("nanosleep.u32 64;" ::: "memory");
#endif
}
