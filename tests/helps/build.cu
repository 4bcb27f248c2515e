//// nvcc-13.5 -arch=sm_90 => nvcc-13.5 -gencode arch=compute_90a,code=sm_90a
// help: add the suffix: build for sm_90a in place of sm_90
__global__ void k() { asm volatile("wgmma.fence.sync.aligned;"); }

//// nvcc-13.5 -arch=sm_90a => nvcc-13.5 -gencode arch=compute_90a,code=sm_90a
// help: `nvcc -arch=sm_90a` also builds for sm_90; `-gencode arch=compute_90a,code=sm_90a` does not
__global__ void k() { asm volatile("wgmma.fence.sync.aligned;"); }

//// nvcc-12.9 -arch=sm_80 => nvcc-13.5 -arch=sm_80
// help: it works on sm_80 with CUDA 13.0 or later
__global__ void k(double4_16a *x) { x->x = 0; }

//// nvcc-13.5 -arch=sm_80 => nvcc-12.9 -arch=sm_80
// help: it works on sm_80 with CUDA 12.9 or earlier
int rate(cudaDeviceProp &device) { return device.clockRate; }

//// nvcc-13.5 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80 => nvcc-13.5 -arch=sm_80
// help: guard it with `#if __CUDA_ARCH__ >= 800`, or drop sm_75
__global__ void k(int *x) { *x = __reduce_add_sync(1u, *x); }

//// clang -x hip --cuda-device-only -nogpuinc -nogpulib --offload-arch=gfx1201 -S => clang -x hip --cuda-device-only -nogpuinc -nogpulib --offload-arch=gfx1201 -S -mwavefrontsize64
// help: it works on gfx1201 with `--wave-size 64`
__attribute__((global)) void k(int *x) { *x = __builtin_amdgcn_global_load_tr_b64_i32((__attribute__((address_space(1))) int *)x); }

//// nvcc-13.5 -arch=sm_80 => nvcc-13.5 -arch=sm_80 -rdc=true
// help: build and check with `-rdc=true`
// help: pass `-rdc=true` if another unit defines it
// help: pass `-rdc=true`, without which nvcc refuses most such calls
__device__ int elsewhere();
__global__ void child(int *x) { *x = elsewhere() + cudaGetLastError(); }
__global__ void parent(int *x) { child<<<1, 1>>>(x); }

//// nvcc-13.5 -arch=sm_80 => nvcc-13.5 -arch=sm_80 --expt-relaxed-constexpr
// help: mark it `__host__ __device__`, or build with `--expt-relaxed-constexpr`
constexpr int twice(int x) { return 2 * x; }
__global__ void k(int *x) { *x = twice(*x); }

//// nvcc-13.5 -arch=sm_80 -D__CUDA_NO_HALF2_OPERATORS__ => nvcc-13.5 -arch=sm_80
// help: a `__CUDA_NO_*_OPERATORS__` macro turns these operators off: call `__hadd` and its kin, convert to `float`, or build without the macro
#include <cuda_fp16.h>
__global__ void k(__half2 *x) { x[0] = x[1] + x[2]; }
