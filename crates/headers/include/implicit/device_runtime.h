// The runtime functions that device code may call too.
#pragma once
#include <implicit/runtime_types.h>

// These are linked from the device runtime, so they build only in relocatable code. A file that is checked without
// -rdc may still be built with it, so there the opaque overload is declared, and wins by not being a template.
#define WL_LINKED(...) \
    __wl_unless("__CUDACC_RDC__") __wl_opaque __host__ __device__ __VA_ARGS__; \
    template <class = void> __host__ __device__ __VA_ARGS__;

WL_LINKED(cudaError_t cudaGetLastError())
WL_LINKED(cudaError_t cudaPeekAtLastError())
WL_LINKED(const char *cudaGetErrorName(cudaError_t error))
WL_LINKED(const char *cudaGetErrorString(cudaError_t error))
WL_LINKED(cudaError_t cudaGetDevice(int *device))
WL_LINKED(cudaError_t cudaGetDeviceCount(int *count))
WL_LINKED(cudaError_t cudaRuntimeGetVersion(int *version))

WL_LINKED(cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags))
WL_LINKED(cudaError_t cudaStreamDestroy(cudaStream_t stream))
WL_LINKED(cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0))
WL_LINKED(cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags))
WL_LINKED(cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0))
WL_LINKED(cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream = 0, unsigned flags = 0))
WL_LINKED(cudaError_t cudaEventDestroy(cudaEvent_t event))

WL_LINKED(cudaError_t cudaMalloc(void **pointer, unsigned long size))
WL_LINKED(cudaError_t cudaFree(void *pointer))
WL_LINKED(cudaError_t cudaMemcpyAsync(void *to, const void *from, unsigned long size, cudaMemcpyKind kind, cudaStream_t stream = 0))
WL_LINKED(cudaError_t cudaMemsetAsync(void *to, int byte, unsigned long size, cudaStream_t stream = 0))
template <class T> __host__ __device__ cudaError_t cudaMalloc(T **pointer, unsigned long size) {
    return cudaMalloc((void **)pointer, size);
}

// Whether device code may call it depends on the toolkit, the target and CUDA_FORCE_CDP1_IF_SUPPORTED.
__wl_opaque __host__ __device__ cudaError_t cudaDeviceSynchronize();
template <class Kernel>
__wl_opaque __host__ __device__ cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel *kernel);
template <class Kernel>
__wl_opaque __host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel kernel, int block_size,
                                                                                          unsigned long shared_bytes);

// The driver provides those for graphs, so they need no -rdc.
__wl_declared("cuda12.0+") __host__ __device__ cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream);
__wl_declared("cuda12.0+") __device__ cudaGraphExec_t cudaGetCurrentGraphExec();
__wl_declared("cuda12.3+") __device__ void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value);

#define WL_NODE_UPDATE __wl_declared("cuda12.4+") __device__ cudaError_t
WL_NODE_UPDATE cudaGraphKernelNodeSetEnabled(cudaGraphDeviceNode_t node, bool enabled);
WL_NODE_UPDATE cudaGraphKernelNodeSetGridDim(cudaGraphDeviceNode_t node, dim3 grid);
WL_NODE_UPDATE cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t node, unsigned long offset, const void *value, unsigned long size);
template <class T> WL_NODE_UPDATE cudaGraphKernelNodeSetParam(cudaGraphDeviceNode_t node, unsigned long offset, const T &value);
