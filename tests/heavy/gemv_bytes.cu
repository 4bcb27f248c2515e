// launch: {"grid":[512,1,1],"block":[32,4,1],"args":[{"buf":"i8","n":8388608,"init":"random"},{"buf":"i8","n":4096,"init":"random"},{"buf":"i32","n":2048},{"i32":1024}],"tol":0}
// A matrix of bytes times a vector, four products at a time.
extern "C" __global__ void k(const char4 *w, const char4 *x, int *y, int n) {
    const int row = blockIdx.x * 4 + threadIdx.y;
    int sum = 0;
    for (int i = threadIdx.x; i < n; i += 32) {
        const char4 a = w[row * n + i], b = x[i];
        sum += a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    }
    atomicAdd(y + row, sum);
}
