//// nvcc-13.5 -arch=sm_80
texture<float, 2> picture; // => __global__ void read(cudaTextureObject_t picture, float *x) { *x = tex2D<float>(picture, x[0], x[1]); }
surface<void, 2> canvas; // => __global__ void write(cudaSurfaceObject_t canvas) { surf2Dwrite(1.0f, canvas, 0, 0); }
const textureReference *reference; // => cudaTextureObject_t reference;
const surfaceReference *writable; // => cudaSurfaceObject_t writable;
void bind(unsigned long long object, cudaResourceDesc resource, cudaTextureDesc sampling) {
    cudaBindTexture(nullptr, nullptr, nullptr, nullptr); // => cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
    cudaBindTexture2D(nullptr, nullptr, nullptr, nullptr, 1, 1, 1); // => cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
    cudaBindTextureToArray(nullptr, nullptr, nullptr); // => cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
    cudaBindTextureToMipmappedArray(nullptr, nullptr, nullptr); // => cudaCreateTextureObject(&object, &resource, &sampling, nullptr);
    cudaBindSurfaceToArray(nullptr, nullptr, nullptr); // => cudaCreateSurfaceObject(&object, &resource);
    cudaUnbindTexture(nullptr); // => cudaDestroyTextureObject(object);
}

//// nvcc-13.5 -arch=sm_80 -rdc=true
__global__ void child() {}
__global__ void afterwards() {}
__global__ void parent() {
    child<<<1, 1>>>();
    cudaDeviceSynchronize(); // => afterwards<<<1, 1, 0, cudaStreamTailLaunch>>>();
}
void wait() { cudaDeviceSynchronize(); }

//// nvcc-13.5 -arch=sm_80
// NVIDIA ships this header apart from the compiler.
#if __has_include(<cuda_profiler_api.h>)
#include <cuda_profiler_api.h>
#endif
void profile() { cudaProfilerInitialize("in", "out", {}); } // =>

//// nvcc-13.5 -arch=sm_80
__global__ void k() {}
void host(cudaDeviceProp device, int value, size_t size, cudaStream_t stream, cudaGraph_t graph, cudaGraphNode_t *nodes,
          cudaMemLocation place) {
    value = device.clockRate; // => cudaDeviceGetAttribute(&value, cudaDevAttrClockRate, 0);
    value = device.memoryClockRate; // => cudaDeviceGetAttribute(&value, cudaDevAttrMemoryClockRate, 0);
    value = device.computeMode; // => cudaDeviceGetAttribute(&value, cudaDevAttrComputeMode, 0);
    value = device.kernelExecTimeoutEnabled; // => cudaDeviceGetAttribute(&value, cudaDevAttrKernelExecTimeout, 0);
    value = device.singleToDoublePrecisionPerfRatio; // => cudaDeviceGetAttribute(&value, cudaDevAttrSingleToDoublePrecisionPerfRatio, 0);
    value = device.deviceOverlap; // => value = device.asyncEngineCount;
    value = device.maxTexture1DLinear; // => cudaDeviceGetTexture1DLinearMaxWidth(&size, nullptr, 0);
    value = device.cooperativeMultiDeviceLaunch; // => cudaLaunchCooperativeKernel((void *)k, dim3(1), dim3(1), nullptr);
    cudaLaunchCooperativeKernelMultiDevice(nullptr, 0); // => cudaLaunchCooperativeKernel((void *)k, dim3(1), dim3(1), nullptr);
    cudaLaunchParams *each; // => cudaLaunchCooperativeKernel((void *)k, dim3(1), dim3(1), nullptr);
    cudaThreadSynchronize(); // => cudaDeviceSynchronize();
    cudaThreadExit(); // => cudaDeviceReset();
    cudaThreadSetLimit(cudaLimitStackSize, size); // => cudaDeviceSetLimit(cudaLimitStackSize, size);
    cudaThreadGetLimit(&size, cudaLimitStackSize); // => cudaDeviceGetLimit(&size, cudaLimitStackSize);
    cudaThreadSetCacheConfig(cudaFuncCachePreferL1); // => cudaDeviceSetCacheConfig(cudaFuncCachePreferL1);
    cudaThreadGetCacheConfig(nullptr); // => cudaDeviceGetCacheConfig(nullptr);
    cudaMemAdvise(&value, 4, cudaMemAdviseSetReadMostly, value); // => cudaMemAdvise(&value, 4, cudaMemAdviseSetReadMostly, cudaMemLocation{cudaMemLocationTypeDevice, value});
    cudaMemPrefetchAsync(&value, 4, value, stream); // => cudaMemPrefetchAsync(&value, 4, cudaMemLocation{cudaMemLocationTypeDevice, value}, 0, stream);
    cudaGraphAddNode(nodes, graph, nodes, size, nullptr); // => cudaGraphAddNode(nodes, graph, nodes, nullptr, size, nullptr);
    cudaGraphAddDependencies(graph, nodes, nodes, size); // => cudaGraphAddDependencies(graph, nodes, nodes, nullptr, size);
    cudaGraphRemoveDependencies(graph, nodes, nodes, size); // => cudaGraphRemoveDependencies(graph, nodes, nodes, nullptr, size);
    cudaGraphGetEdges(graph, nodes, nodes, &size); // => cudaGraphGetEdges(graph, nodes, nodes, nullptr, &size);
    cudaGraphNodeGetDependencies(*nodes, nodes, &size); // => cudaGraphNodeGetDependencies(*nodes, nodes, nullptr, &size);
    cudaGraphNodeGetDependentNodes(*nodes, nodes, &size); // => cudaGraphNodeGetDependentNodes(*nodes, nodes, nullptr, &size);
    cudaStreamUpdateCaptureDependencies(stream, nodes, size); // => cudaStreamUpdateCaptureDependencies(stream, nodes, nullptr, size);
    cudaMemAdvise_v2(&value, 4, cudaMemAdviseSetReadMostly, place); // => cudaMemAdvise(&value, 4, cudaMemAdviseSetReadMostly, place);
    cudaMemPrefetchAsync_v2(&value, 4, place, 0, stream); // => cudaMemPrefetchAsync(&value, 4, place, 0, stream);
    cudaGetDeviceProperties_v2(&device, 0); // => cudaGetDeviceProperties(&device, 0);
    cudaGraphAddNode_v2(nodes, graph, nodes, nullptr, size, nullptr); // => cudaGraphAddNode(nodes, graph, nodes, nullptr, size, nullptr);
    cudaGraphGetEdges_v2(graph, nodes, nodes, nullptr, &size); // => cudaGraphGetEdges(graph, nodes, nodes, nullptr, &size);
    cudaGraphAddDependencies_v2(graph, nodes, nodes, nullptr, size); // => cudaGraphAddDependencies(graph, nodes, nodes, nullptr, size);
    cudaStreamGetCaptureInfo_v3(stream, nullptr, nullptr, nullptr, nullptr, nullptr, &size); // => cudaStreamGetCaptureInfo(stream, nullptr, nullptr, nullptr, nullptr, nullptr, &size);
}

//// nvcc-13.5 -arch=sm_80
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/ptx>
#include <cuda/std/functional>
#include <cuda/std/optional>
#include <thrust/functional.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_iterator.h>
struct Odd { __host__ __device__ bool operator()(int x) const { return x % 2; } };
struct Less { __host__ __device__ bool operator()(int x, int y) const { return x < y; } };
struct One : thrust::unary_function<int, int> {}; // => struct One {};
struct Two : thrust::binary_function<int, int, int> {}; // => struct Two {};
// cuSPARSE is no part of the compiler, so only the removal is tried.
cub::DeviceSpmv *product; // =>
__global__ void k(int *x) {
    *x = sizeof(One);
    *x = sizeof(Two);
    *x = cub::Sum()(*x, 1); // => *x = cuda::std::plus<>()(*x, 1);
    *x = cub::Difference()(*x, 1); // => *x = cuda::std::minus<>()(*x, 1);
    *x = cub::Division()(*x, 1); // => *x = cuda::std::divides<>()(*x, 1);
    *x = cub::Equality()(*x, 1); // => *x = cuda::std::equal_to<>()(*x, 1);
    *x = cub::Inequality()(*x, 1); // => *x = cuda::std::not_equal_to<>()(*x, 1);
    *x = cub::Max()(*x, 1); // => *x = cuda::maximum<>()(*x, 1);
    *x = cub::Min()(*x, 1); // => *x = cuda::minimum<>()(*x, 1);
    *x = cub::Int2Type<1>::VALUE; // => *x = cuda::std::integral_constant<int, 1>::value;
    *x = cub::FpLimits<float>::Max() > 0; // => *x = cuda::std::numeric_limits<float>::max() > 0;
    *x = cub::LaneId(); // => *x = cuda::ptx::get_sreg_laneid();
    *x = cub::WarpId(); // => *x = cuda::ptx::get_sreg_warpid();
    *x = cub::LaneMaskLt(); // => *x = cuda::ptx::get_sreg_lanemask_lt();
    *x = cub::LaneMaskLe(); // => *x = cuda::ptx::get_sreg_lanemask_le();
    *x = cub::LaneMaskGt(); // => *x = cuda::ptx::get_sreg_lanemask_gt();
    *x = cub::LaneMaskGe(); // => *x = cuda::ptx::get_sreg_lanemask_ge();
    *x = *cub::CountingInputIterator<int>(1); // => *x = *thrust::counting_iterator<int>(1);
    *x = *cub::ConstantInputIterator<int>(1); // => *x = *thrust::constant_iterator<int>(1);
    *x = *cub::TransformInputIterator<int, Odd, int *>(x, Odd()); // => *x = *thrust::transform_iterator<Odd, int *>(x, Odd());
    *cub::DiscardOutputIterator<>() = 1; // => *thrust::discard_iterator<>() = 1;
    *x = cub::DivideAndRoundUp(*x, 2); // => *x = cuda::ceil_div(*x, 2);
    cub::GridBarrier().Sync(); // => cooperative_groups::this_grid().sync();
    *x = thrust::identity<int>()(*x); // => *x = cuda::std::identity()(*x);
    *x = thrust::not1(Odd())(*x); // => *x = cuda::std::not_fn(Odd())(*x);
    *x = thrust::not2(Less())(*x, 1); // => *x = cuda::std::not_fn(Less())(*x, 1);
    *x = thrust::unary_negate<Odd>(Odd())(*x); // => *x = cuda::std::not_fn(Odd())(*x);
    *x = thrust::binary_negate<Less>(Less())(*x, 1); // => *x = cuda::std::not_fn(Less())(*x, 1);
    *x = *thrust::optional<int>(1); // => *x = *cuda::std::optional<int>(1);
    (void)thrust::nullopt; // => (void)cuda::std::nullopt;
    *x = *thrust::make_optional(1); // => *x = *cuda::std::make_optional(1);
    thrust::remove_cvref<int &>::type a; // => cuda::std::remove_cvref<int &>::type a;
    thrust::remove_cvref_t<int &> b; // => cuda::std::remove_cvref_t<int &> b;
    thrust::void_t<int> *c; // => cuda::std::void_t<int> *c;
}
