// launch: {"grid":[2048,1,1],"block":[256,1,1],"args":[{"buf":"u32","n":524288,"init":"random"},{"buf":"f16","n":524288,"init":"random","range":[-2,2],"step":0.25},{"buf":"f16","n":4194304}],"tol":0}
// Unpacks blocks of eight 4-bit weights, each with a scale.
#include <cuda_fp16.h>

extern "C" __global__ void k(const unsigned *packed, const half *scales, half *weights) {
    const int block = blockIdx.x * 256 + threadIdx.x;
    const unsigned word = packed[block];
    const half scale = scales[block];
    for (int i = 0; i < 8; i++) weights[block * 8 + i] = scale * __int2half_rn(int(word >> 4 * i & 15) - 8);
}
