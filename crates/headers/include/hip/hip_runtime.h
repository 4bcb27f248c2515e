#pragma warplens textual
// The basic HIP names. Most are CUDA's, which are implicit. Where AMD's differ, a macro leads to them.
#pragma once

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...) kernel<<<grid, block, shared, stream>>>(__VA_ARGS__)

#ifdef __HIP_PLATFORM_AMD__
#include <__wl/gpu/wave.h>
#define __lane_id() __wl::wave_lane()
#define __activemask() __wl::wave_ballot(1)
#define __ballot(...) __wl::wave_ballot(__VA_ARGS__)
#define __any(...) __wl::wave_any(__VA_ARGS__)
#define __all(...) __wl::wave_all(__VA_ARGS__)
#define __shfl(...) __wl::wave_shuffle(__VA_ARGS__)
#define __shfl_up(...) __wl::wave_shuffle_up(__VA_ARGS__)
#define __shfl_down(...) __wl::wave_shuffle_down(__VA_ARGS__)
#define __shfl_xor(...) __wl::wave_shuffle_xor(__VA_ARGS__)

// A wave runs in step, so the masks add nothing.
#define __syncwarp(...) __builtin_amdgcn_wave_barrier()
#define __ballot_sync(mask, ...) (__ballot(__VA_ARGS__) & (mask))
#define __any_sync(mask, ...) int(__ballot_sync(mask, __VA_ARGS__) != 0)
#define __all_sync(mask, ...) int(__ballot_sync(mask, !(__VA_ARGS__)) == 0)
#define __shfl_sync(mask, ...) ((void)(mask), __shfl(__VA_ARGS__))
#define __shfl_up_sync(mask, ...) ((void)(mask), __shfl_up(__VA_ARGS__))
#define __shfl_down_sync(mask, ...) ((void)(mask), __shfl_down(__VA_ARGS__))
#define __shfl_xor_sync(mask, ...) ((void)(mask), __shfl_xor(__VA_ARGS__))
#endif
