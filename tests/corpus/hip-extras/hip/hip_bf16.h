// What ggml needs of HIP 6's 16-bit floats, so that Clang can build its units on the headers of HIP 5.2.
#pragma once
#include <hip/hip_fp16.h>

struct __hip_bfloat16 {
    unsigned short bits;
    __hip_bfloat16() = default;
    __host__ __device__ __hip_bfloat16(float x) : bits(__builtin_bit_cast(unsigned, x) >> 16) {}
    __host__ __device__ operator float() const { return __builtin_bit_cast(float, unsigned(bits) << 16); }
};
struct alignas(4) __hip_bfloat162 {
    __hip_bfloat16 x, y;
};

__host__ __device__ inline float __bfloat162float(__hip_bfloat16 x) { return x; }
__host__ __device__ inline __hip_bfloat16 __float2bfloat16(float x) { return x; }
__host__ __device__ inline __hip_bfloat162 __float22bfloat162_rn(float2 x) { return {x.x, x.y}; }
__host__ __device__ inline float2 __bfloat1622float2(__hip_bfloat162 x) { return make_float2(x.x, x.y); }
__host__ __device__ inline __hip_bfloat16 __low2bfloat16(__hip_bfloat162 x) { return x.x; }
__host__ __device__ inline __hip_bfloat16 __high2bfloat16(__hip_bfloat162 x) { return x.y; }

__device__ inline __half __hmax(__half a, __half b) { return a < b ? b : a; }
__device__ inline __half2 __shfl_xor(__half2 x, int lanes, int width) {
    int word = __shfl_xor(reinterpret_cast<int &>(x), lanes, width);
    return reinterpret_cast<__half2 &>(word);
}
__device__ inline __half2 __shfl_up(__half2 x, unsigned lanes, int width) {
    int word = __shfl_up(reinterpret_cast<int &>(x), lanes, width);
    return reinterpret_cast<__half2 &>(word);
}
