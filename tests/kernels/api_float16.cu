// launch: {"grid":[1,1,1],"block":[16,1,1],"shared":0,"args":[{"buf":"f32","n":17,"init":"random","range":[-300,300],"first":[0,-0.0,"inf","nan",65520,1.00048828125,1.00390625,0.00001]},{"buf":"f16","n":160,"init":"zeros"},{"buf":"bf16","n":160,"init":"zeros"},{"buf":"i32","n":128,"init":"zeros"}],"tol":0}
// Half and bfloat16 arithmetic, comparisons and conversions, which old targets emulate.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class One, class Two>
__device__ void exercise(float x, float y, One* out, int* numbers) {
    One a = x, b = y;
    Two pair = Two(a, b) * Two(b, b);
    One stepped = a;
    const One results[10] = {a + b, a - b, pair.x, pair.y, a / b, -a, ++stepped, __hmax_nan(a, b),
                             __hadd_sat(a, b), One(int(threadIdx.x) * 1048583 + 16842753)};
    for (int i = 0; i < 10; ++i) out[i] = results[i];
    numbers[0] = a;
    numbers[1] = (signed char)a;
    numbers[2] = (a < b) + 2 * (a != b) + 4 * __hisnan(a) + 8 * __hisinf(a);
    numbers[3] = __hgeu2_mask(Two(a, b), Two(b, a));
}

extern "C" __global__ void k(const float* in, half* halves, nv_bfloat16* brains, int* numbers) {
    int t = threadIdx.x;
    exercise<half, half2>(in[t], in[t + 1], halves + 10 * t, numbers + 8 * t);
    exercise<nv_bfloat16, nv_bfloat162>(in[t], in[t + 1], brains + 10 * t, numbers + 8 * t + 4);
}
