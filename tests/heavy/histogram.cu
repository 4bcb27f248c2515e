// launch: {"grid":[512,1,1],"block":[256,1,1],"args":[{"buf":"u8","n":8388608,"init":"random"},{"buf":"u32","n":256},{"i32":16384}],"tol":0}
// Counts bytes in shared memory, a stretch for each block.
extern "C" __global__ void k(const unsigned char *bytes, unsigned *counts, int stretch) {
    __shared__ unsigned own[256];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = threadIdx.x; i < stretch; i += blockDim.x) atomicAdd(own + bytes[blockIdx.x * stretch + i], 1);
    __syncthreads();
    atomicAdd(counts + threadIdx.x, own[threadIdx.x]);
}
