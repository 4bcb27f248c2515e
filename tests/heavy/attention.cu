// launch: {"grid":[256,1,1],"block":[64,1,1],"args":[{"buf":"f32","n":262144,"init":"random"},{"buf":"f32","n":8192,"init":"random"},{"buf":"f32","n":8192,"init":"random"},{"buf":"f32","n":262144},{"i32":512}],"tol":0.0001}
// Attention with a running maximum, a query of 16 numbers for each thread.
extern "C" __global__ void k(const float *queries, const float *keys, const float *values, float *out, int n) {
    const int at = (blockIdx.x * 64 + threadIdx.x) * 16;
    float query[16], sums[16] = {}, top = -1e30f, total = 0;
    for (int i = 0; i < 16; i++) query[i] = queries[at + i];
    for (int key = 0; key < n; key++) {
        float score = 0;
        for (int i = 0; i < 16; i++) score += query[i] * keys[key * 16 + i];
        const float raised = fmaxf(top, score), fade = __expf(top - raised), weight = __expf(score - raised);
        for (int i = 0; i < 16; i++) sums[i] = sums[i] * fade + weight * values[key * 16 + i];
        top = raised, total = total * fade + weight;
    }
    for (int i = 0; i < 16; i++) out[at + i] = sums[i] / total;
}
