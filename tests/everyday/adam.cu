// An optimiser's step, on weights in bfloat16 with a copy in float.
#include <cuda_bf16.h>

struct Settings { float rate, first_decay, second_decay, weight_decay; int step; };

__global__ void adam(float *master, __nv_bfloat16 *weights, const __nv_bfloat16 *gradients, float2 *moments,
                     size_t n, Settings s) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float gradient = __bfloat162float(gradients[i]);
    float2 m = moments[i];
    m.x += (1 - s.first_decay) * (gradient - m.x);
    m.y += (1 - s.second_decay) * (gradient * gradient - m.y);
    moments[i] = m;
    float mean = m.x / (1 - powf(s.first_decay, s.step)), variance = m.y / (1 - powf(s.second_decay, s.step));
    master[i] -= s.rate * (mean / (sqrtf(variance) + 1e-8f) + s.weight_decay * master[i]);
    weights[i] = __float2bfloat16(master[i]);
}
