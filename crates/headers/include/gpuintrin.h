#pragma warplens textual
// The `__gpu_*` interface of Clang 22: one spelling of threads, lanes and barriers for NVIDIA and AMD, in C and C++.
// A lane mask always has 64 bits.
#pragma once
#include <stdint.h>

#ifdef __cplusplus
#define __WL_GPU_FUNCTION static inline __device__
#define __WL_GPU_BOOL bool
#else
#define __WL_GPU_FUNCTION static inline
#define __WL_GPU_BOOL _Bool
#endif

#define __GPU_X_DIM 0
#define __GPU_Y_DIM 1
#define __GPU_Z_DIM 2

#define __gpu_generic __attribute__((address_space(0)))
#define __gpu_global __attribute__((address_space(1)))
#define __gpu_local __attribute__((address_space(3)))
#define __gpu_constant __attribute__((address_space(4)))
#define __gpu_private __attribute__((address_space(5)))

#ifdef __AMDGPU__
#include <__wl/gpu/amd.h>
#else
#include <__wl/gpu/nvidia.h>
#endif

#define __WL_GPU_BY_DIMENSION(name) \
    __WL_GPU_FUNCTION uint32_t name(int __dim) { return __dim == 0 ? name##_x() : __dim == 1 ? name##_y() : name##_z(); }
__WL_GPU_BY_DIMENSION(__gpu_num_blocks)
__WL_GPU_BY_DIMENSION(__gpu_block_id)
__WL_GPU_BY_DIMENSION(__gpu_num_threads)
__WL_GPU_BY_DIMENSION(__gpu_thread_id)

__WL_GPU_FUNCTION uint64_t __gpu_first_lane_id(uint64_t __mask) { return __builtin_ffsll(__mask) - 1; }
__WL_GPU_FUNCTION __WL_GPU_BOOL __gpu_is_first_in_lane(uint64_t __mask) {
    return __gpu_lane_id() == __gpu_first_lane_id(__mask);
}

__WL_GPU_FUNCTION uint64_t __gpu_read_first_lane_u64(uint64_t __mask, uint64_t __x) {
    uint64_t __high = __gpu_read_first_lane_u32(__mask, (uint32_t)(__x >> 32));
    return __high << 32 | __gpu_read_first_lane_u32(__mask, (uint32_t)__x);
}

__WL_GPU_FUNCTION uint64_t __gpu_shuffle_idx_u64(uint64_t __mask, uint32_t __lane, uint64_t __x, uint32_t __width) {
    uint64_t __high = __gpu_shuffle_idx_u32(__mask, __lane, (uint32_t)(__x >> 32), __width);
    return __high << 32 | __gpu_shuffle_idx_u32(__mask, __lane, (uint32_t)__x, __width);
}

#define __WL_GPU_FLOAT_MOVES(T, size) \
    __WL_GPU_FUNCTION T __gpu_read_first_lane_f##size(uint64_t __mask, T __x) { \
        return __builtin_bit_cast(T, __gpu_read_first_lane_u##size(__mask, __builtin_bit_cast(uint##size##_t, __x))); \
    } \
    __WL_GPU_FUNCTION T __gpu_shuffle_idx_f##size(uint64_t __mask, uint32_t __lane, T __x, uint32_t __width) { \
        uint##size##_t __bits = __builtin_bit_cast(uint##size##_t, __x); \
        return __builtin_bit_cast(T, __gpu_shuffle_idx_u##size(__mask, __lane, __bits, __width)); \
    }
__WL_GPU_FLOAT_MOVES(float, 32)
__WL_GPU_FLOAT_MOVES(double, 64)

// The scan is inclusive and takes any mask. Each lane starts by pointing at the nearest lane of the mask below it; a
// round adds what that lane has and follows its pointer, so the reach doubles. A lane with nobody left points at itself.
#define __WL_GPU_SUMS(T, suffix) \
    __WL_GPU_FUNCTION T __gpu_lane_scan_##suffix(uint64_t __mask, T __x) { \
        uint32_t __lane = __gpu_lane_id(), __lanes = __gpu_num_lanes(); \
        uint64_t __below = __mask & ((1ull << __lane) - 1); \
        uint32_t __from = __below ? 63 - __builtin_clzll(__below) : __lane; \
        for (uint32_t __reach = 1; __reach < __lanes; __reach *= 2) { \
            T __part = __gpu_shuffle_idx_##suffix(__mask, __from, __x, __lanes); \
            uint32_t __next = __gpu_shuffle_idx_u32(__mask, __from, __from, __lanes); \
            if (__from != __lane) __x += __part; \
            __from = __next == __from ? __lane : __next; \
        } \
        return __x; \
    } \
    __WL_GPU_FUNCTION T __gpu_lane_sum_##suffix(uint64_t __mask, T __x) { \
        T __scanned = __gpu_lane_scan_##suffix(__mask, __x); \
        return __gpu_shuffle_idx_##suffix(__mask, 63 - __builtin_clzll(__mask), __scanned, __gpu_num_lanes()); \
    }
__WL_GPU_SUMS(uint32_t, u32)
__WL_GPU_SUMS(uint64_t, u64)
__WL_GPU_SUMS(float, f32)
__WL_GPU_SUMS(double, f64)

#if __CUDA_ARCH__ >= 700
#define __WL_GPU_MATCH_ANY(size) return __nvvm_match_any_sync_i##size((uint32_t)__mask, __x);
#else
// One round for each distinct value.
#define __WL_GPU_MATCH_ANY(size) \
    uint64_t __peers = 0; \
    for (uint64_t __left = __mask; __left;) { \
        uint32_t __leader = (uint32_t)__gpu_first_lane_id(__left); \
        __WL_GPU_BOOL __same = __x == __gpu_shuffle_idx_u##size(__mask, __leader, __x, __gpu_num_lanes()); \
        uint64_t __group = __gpu_ballot(__mask, __same); \
        if (__same) __peers = __group; \
        __left &= ~__group; \
    } \
    return __peers;
#endif

#define __WL_GPU_MATCHES(size) \
    __WL_GPU_FUNCTION uint64_t __gpu_match_any_u##size(uint64_t __mask, uint##size##_t __x) { __WL_GPU_MATCH_ANY(size) } \
    __WL_GPU_FUNCTION uint64_t __gpu_match_all_u##size(uint64_t __mask, uint##size##_t __x) { \
        return __gpu_ballot(__mask, __x != __gpu_read_first_lane_u##size(__mask, __x)) ? 0 : __mask; \
    }
__WL_GPU_MATCHES(32)
__WL_GPU_MATCHES(64)
