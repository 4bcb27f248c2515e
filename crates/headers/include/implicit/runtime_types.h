// The types, constants and macros of the CUDA runtime that programs commonly name. The runtime has
// many more; device code that uses one of those is undetermined.
#pragma once
#include <implicit/vector_types.h>

// Libraries test these to learn which toolkit headers they can rely on.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__

#define CUDARTAPI
#define CUDART_CB
#define __device_builtin__
#define __cudart_builtin__

// For use in #if, where a macro that the target lacks counts as 0.
#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature
#define __CUDA_HAS_ARCH_SPECIFIC(sm) (__CUDA_ARCH_SPECIFIC__ == (sm) * 10)
// sm_101 is a family of its own. Other families span a major version.
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(sm)               \
    ((sm) == 101 || __CUDA_ARCH_FAMILY_SPECIFIC__ == 1010 \
         ? __CUDA_ARCH_FAMILY_SPECIFIC__ == (sm) * 10     \
         : __CUDA_ARCH_FAMILY_SPECIFIC__ >= (sm) * 10 && __CUDA_ARCH_FAMILY_SPECIFIC__ < (sm) * 10 + 100)

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

enum cudaError {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInitializationError = 3,
    cudaErrorCudartUnloading = 4,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorInsufficientDriver = 35,
    cudaErrorInvalidDeviceFunction = 98,
    cudaErrorNoDevice = 100,
    cudaErrorInvalidDevice = 101,
    cudaErrorNoKernelImageForDevice = 209,
    cudaErrorNotReady = 600,
    cudaErrorIllegalAddress = 700,
    cudaErrorLaunchOutOfResources = 701,
    cudaErrorPeerAccessAlreadyEnabled = 704,
    cudaErrorPeerAccessNotEnabled = 705,
    cudaErrorAssert = 710,
    cudaErrorLaunchFailure = 719,
    cudaErrorNotSupported = 801,
    cudaErrorUnknown = 999
};
typedef enum cudaError cudaError_t;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
typedef unsigned long long cudaGraphConditionalHandle;

#define cudaStreamDefault 0x00
#define cudaStreamNonBlocking 0x01
#define cudaStreamLegacy ((cudaStream_t)0x1)
#define cudaStreamPerThread ((cudaStream_t)0x2)
#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)
#define cudaStreamGraphTailLaunch ((cudaStream_t)(1ull << 56))
#define cudaStreamGraphFireAndForget ((cudaStream_t)(2ull << 56))
#define cudaStreamGraphFireAndForgetAsSibling ((cudaStream_t)(3ull << 56))
#define cudaEventDefault 0x00
#define cudaEventBlockingSync 0x01
#define cudaEventDisableTiming 0x02

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};

enum cudaFuncAttribute {
    cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
    cudaFuncAttributePreferredSharedMemoryCarveout = 9,
    cudaFuncAttributeNonPortableClusterSizeAllowed = 14
};

typedef enum cudaDataType_t {
    CUDA_R_32F = 0,
    CUDA_R_64F = 1,
    CUDA_R_16F = 2,
    CUDA_R_8I = 3,
    CUDA_C_32F = 4,
    CUDA_C_64F = 5,
    CUDA_C_16F = 6,
    CUDA_R_8U = 8,
    CUDA_R_32I = 10,
    CUDA_R_32U = 12,
    CUDA_R_16BF = 14,
    CUDA_R_8F_E4M3 = 28,
    CUDA_R_8F_E5M2 = 29
} cudaDataType;

struct cudaPitchedPtr {
    void *ptr;
    unsigned long pitch, xsize, ysize;
};
struct cudaExtent { unsigned long width, height, depth; };
struct cudaPos { unsigned long x, y, z; };

// Their members change from toolkit to toolkit.
struct __wl_opaque cudaDeviceProp {};
struct __wl_opaque cudaFuncAttributes {};
struct __wl_opaque cudaLaunchAttribute {};
struct __wl_opaque cudaLaunchConfig_t {};
