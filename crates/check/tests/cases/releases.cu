#include <cuda_runtime.h>

//--- a_field_that_cuda_13_removed --arch=sm_70,sm_80
__global__ void k(cudaDeviceProp* p, int* x) { *x = p->clockRate + p->major; } //~ removed sm_80

//--- an_enumerator_that_cuda_13_added --arch=sm_70,sm_80
__global__ void k(int* x) { *x = cudaLaunchAttributeNvlinkUtilCentricScheduling; } //~ unavailable sm_70

//--- layouts_and_values_are_those_of_the_release --arch=sm_70,sm_80
#include <cuda.h>
static_assert(sizeof(CUtensorMap) == 128 && alignof(CUtensorMap) == 128, ""); //~ static-assert sm_70
static_assert(sizeof(cudaDeviceProp) == 1032, ""); //~ static-assert sm_80
static_assert(cudaFuncAttributeMax == 16, ""); //~ static-assert sm_80

//--- a_typedef_that_changed --cuda=11.8
#include <cuda.h>
static_assert(__is_same(CUDA_KERNEL_NODE_PARAMS, CUDA_KERNEL_NODE_PARAMS_v1), "");

//--- names_that_the_toolkit_leaves_free --cuda=12.4
struct texture { int w; };
namespace surface { __device__ float area(float x) { return x; } }
enum { CUDA_R_4F_E2M1 = 3 };
struct double4_32a { int q; };
__global__ void k(texture* t, double4_32a* d) { t->w = surface::area(1.f) + CUDA_R_4F_E2M1 + d->q; }

//--- references_in_cuda_11 --cuda=11.8
texture<uchar4, 2, cudaReadModeNormalizedFloat> colours;
surface<void, 2> canvas;
__global__ void k() { float4 c = tex2D(colours, 1.f, 2.f); surf2Dwrite(c.x, canvas, 0, 0); }

//--- references_in_cuda_12 --cuda=12.9
texture<float> samples; //~ removed sm_75, sm_80
__global__ void k(float* x) { *x = tex1Dfetch(samples, 0); } //~ removed sm_75, sm_80

//--- a_name_that_cccl_3_removed --arch=sm_70,sm_80
#include <cub/cub.cuh>
__global__ void k(int* x) { *x = cub::Sum()(x[1], x[2]); } //~ removed sm_80

//--- a_header_that_came_late --cuda=12.4
#include <cuda/cmath> //~ old-toolkit sm_75, sm_80

//--- a_field_that_moved_into_a_union --arch=sm_70,sm_80
__global__ void k(cudaMemLocation* at, cudaGraphNodeParams* node) { at->id = 0; node->kernel.func = 0; }
