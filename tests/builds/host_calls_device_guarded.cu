// builds: nvcc-13.5 -arch=sm_80 -c
__device__ int lane() { return threadIdx.x % 32; }
__host__ __device__ int guarded() {
#ifdef __CUDA_ARCH__
    return lane() + __popc(3);
#else
    return sizeof(lane());
#endif
}
struct Tile { __device__ Tile() {} __device__ ~Tile() {} };
struct Holder { Tile tile; Holder() {} ~Holder() {} };
__global__ void k(Tile) {}
void take(int = lane());
void run(Tile *tile) { take(); k<<<1, 1>>>(*tile); }
