// The host's runtime functions that take a kernel.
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
