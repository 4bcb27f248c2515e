// launch: {"grid":[64,256,1],"block":[32,8,1],"args":[{"buf":"f32","n":4194304,"init":"random","range":[-2,2],"step":0.25},{"buf":"f32","n":25,"init":"random","range":[-2,2],"step":0.25},{"buf":"f32","n":4194304},{"i32":2048}],"tol":0}
// A 5 by 5 filter with clamped borders.
extern "C" __global__ void k(const float *image, const float *filter, float *out, int n) {
    const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    float sum = 0;
    for (int i = 0; i < 5; i++)
        for (int j = 0; j < 5; j++)
            sum += filter[i * 5 + j] * image[min(max(y + i - 2, 0), n - 1) * n + min(max(x + j - 2, 0), n - 1)];
    out[y * n + x] = sum;
}
