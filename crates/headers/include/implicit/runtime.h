// The runtime API, and the macros with which the toolkit's other headers declare things.
#pragma once
#include <__wl/measured/runtime_functions.h>
#include <__wl/measured/runtime_macros.h>
#include <__wl/measured/runtime_types.h>
#include <implicit/vector_types.h>

#define CUDARTAPI
#define CUDARTAPI_CDECL
#define __cdecl
#define __import__
#define __export__
#define __device_builtin__
#define __device_builtin_surface_type__
#define __device_builtin_texture_type__
#define __cudart_builtin__
#define __specialization_static
#define __NV_TL__
#define __NV_TL_BUILTIN__
#define __thread__ __thread
#define __annotate__(attribute) __attribute__((attribute))
#define __location__(attribute) __attribute__((attribute))
#define __no_return__ __attribute__((noreturn))
#define __inline_hint__ __attribute__((nv_inline_hint))
#define __nv_pure__ __attribute__((nv_pure))
#define __local_maxnreg__(count) __attribute__((local_maxnreg(count)))

// One or two triples: the threads of a block, and the blocks of a cluster.
#pragma warplens macros "cuda12.9+"
#define __block_size__(threads, ...) __attribute__((block_size(__WL_TRIPLE threads __VA_OPT__(, __WL_TRIPLE __VA_ARGS__))))
#define __WL_TRIPLE(x, y, z) x, y, z
#pragma warplens macros "any"

// For use in #if, where a macro that the target lacks counts as 0.
#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature
#define __CUDA_HAS_ARCH_SPECIFIC(sm) (__CUDA_ARCH_SPECIFIC__ == (sm) * 10)
// sm_101 is a family of its own. Other families span a major version.
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(sm)               \
    ((sm) == 101 || __CUDA_ARCH_FAMILY_SPECIFIC__ == 1010 \
         ? __CUDA_ARCH_FAMILY_SPECIFIC__ == (sm) * 10     \
         : __CUDA_ARCH_FAMILY_SPECIFIC__ >= (sm) * 10 && __CUDA_ARCH_FAMILY_SPECIFIC__ < (sm) * 10 + 100)

// Only the first form of dynamic parallelism lets a kernel wait for its children. CUDA 12 keeps
// that form below sm_90, on request.
__wl_unless("CUDA_FORCE_CDP1_IF_SUPPORTED") __wl_needs("!cuda12.0+") __attribute__((wl_linked))
__host__ __device__ cudaError_t cudaDeviceSynchronize();
__wl_needs("!cuda12.0+ | !sm_90+") __attribute__((wl_linked))
__host__ __device__ cudaError_t cudaDeviceSynchronize();
