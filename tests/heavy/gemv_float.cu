// launch: {"grid":[64,1,1],"block":[128,1,1],"args":[{"buf":"f32","n":512,"init":"random","range":[-2,2],"step":0.25},{"buf":"f32","n":4194304,"init":"random","range":[-2,2],"step":0.25},{"buf":"f32","n":8192}],"tol":0}
// A vector times a matrix, a column for each thread, with a constant count.
extern "C" __global__ void k(const float *x, const float *w, float *y) {
    const int column = blockIdx.x * 128 + threadIdx.x;
    float sum = 0;
    for (int row = 0; row < 512; row++) sum += x[row] * w[row * 8192 + column];
    y[column] = sum;
}
