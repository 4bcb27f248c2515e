// The runtime functions that take a kernel, and those that device code may call too.
#pragma once
#include <implicit/runtime_types.h>

template <class Kernel>
__host__ cudaError_t cudaLaunchKernel(Kernel *kernel, dim3 grid, dim3 block, void **arguments,
                                      unsigned long shared_bytes = 0, cudaStream_t stream = 0);
template <class Kernel>
__host__ cudaError_t cudaLaunchCooperativeKernel(Kernel *kernel, dim3 grid, dim3 block, void **arguments,
                                                 unsigned long shared_bytes = 0, cudaStream_t stream = 0);
template <class... Parameters, class... Arguments>
__host__ cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(Parameters...),
                                        Arguments &&...arguments);
template <class Kernel>
__host__ cudaError_t cudaFuncSetAttribute(Kernel *kernel, cudaFuncAttribute attribute, int value);

// On the device these are linked from the device runtime, which warplens does not model.
#define WL_DEVICE_RUNTIME __wl_opaque __host__ __device__

WL_DEVICE_RUNTIME cudaError_t cudaGetLastError();
WL_DEVICE_RUNTIME cudaError_t cudaPeekAtLastError();
WL_DEVICE_RUNTIME const char *cudaGetErrorName(cudaError_t error);
WL_DEVICE_RUNTIME const char *cudaGetErrorString(cudaError_t error);
WL_DEVICE_RUNTIME cudaError_t cudaGetDevice(int *device);
WL_DEVICE_RUNTIME cudaError_t cudaDeviceSynchronize();
template <class T> WL_DEVICE_RUNTIME cudaError_t cudaMalloc(T **pointer, unsigned long size);
WL_DEVICE_RUNTIME cudaError_t cudaFree(void *pointer);
WL_DEVICE_RUNTIME cudaError_t cudaMemcpyAsync(void *to, const void *from, unsigned long size,
                                              cudaMemcpyKind kind, cudaStream_t stream = 0);
WL_DEVICE_RUNTIME cudaError_t cudaMemsetAsync(void *to, int byte, unsigned long size, cudaStream_t stream = 0);
template <class Kernel>
WL_DEVICE_RUNTIME cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel *kernel);
template <class Kernel>
WL_DEVICE_RUNTIME cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, Kernel kernel,
                                                                            int block_size, unsigned long shared_bytes);
