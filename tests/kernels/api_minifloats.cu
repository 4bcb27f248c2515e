// launch: {"grid":[1,1,1],"block":[24,1,1],"shared":0,"args":[{"buf":"f32","n":25,"init":"random","range":[-8,8],"first":[0,-0.0,"inf","-inf","nan",464,465,61440,0.0009765625,0.00146484375,1.0625,1.1875,0.25,2.5,1e-40]},{"buf":"u16","n":144,"init":"zeros"},{"buf":"f32","n":144,"init":"zeros"}],"tol":0}
// The 8-, 6- and 4-bit formats: ties, subnormals, saturation and NaN, there and back.
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

template <class Pair>
__device__ void round_trip(float2 v, unsigned short* bits, float* back) {
    Pair pair(v);
    *bits = pair.__x;
    *back = float2(pair).y;
}

extern "C" __global__ void k(const float* in, unsigned short* bits, float* back) {
    float2 v = make_float2(in[threadIdx.x + 1], in[threadIdx.x]);
    bits += 6 * threadIdx.x;
    back += 6 * threadIdx.x;
    round_trip<__nv_fp8x2_e4m3>(v, bits, back);
    round_trip<__nv_fp8x2_e5m2>(v, bits + 1, back + 1);
    round_trip<__nv_fp8x2_e8m0>(v, bits + 2, back + 2);
    round_trip<__nv_fp6x2_e2m3>(v, bits + 3, back + 3);
    round_trip<__nv_fp6x2_e3m2>(v, bits + 4, back + 4);
    round_trip<__nv_fp4x2_e2m1>(v, bits + 5, back + 5);
}
