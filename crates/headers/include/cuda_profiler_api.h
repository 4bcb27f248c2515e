// Starting and stopping the profiler through the runtime.
#pragma once

#define __CUDA_PROFILER_API_H__

cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();
__wl_declared("!cuda12.0+") cudaError_t cudaProfilerInitialize(const char *, const char *, cudaOutputMode_t);
