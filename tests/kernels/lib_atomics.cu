// launch: {"grid":[2,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":64,"init":"random","range":[-99,99]},{"buf":"i32","n":10,"init":"zeros"},{"buf":"u16","n":4,"init":"iota"},{"buf":"f64","n":2,"init":"zeros"}],"tol":0}
// cuda::atomic and cuda::atomic_ref, with results that do not depend on the order of the threads.
#include <cuda/atomic>

template <class T> using shared_by_grid = cuda::atomic_ref<T, cuda::thread_scope_device>;

extern "C" __global__ void k(const int *in, int *words, unsigned short *halves, double *reals)
{
    __shared__ cuda::atomic<int, cuda::thread_scope_block> total;
    int x = in[blockIdx.x * 32 + threadIdx.x];
    if (threadIdx.x == 0) total.store(1000, cuda::memory_order_relaxed);
    __syncthreads();
    total -= x;
    total++;
    __syncthreads();
    if (threadIdx.x == 0) words[blockIdx.x] = total.load(cuda::memory_order_acquire);

    shared_by_grid<int>(words[2]).fetch_add(x, cuda::memory_order_relaxed);
    shared_by_grid<int>(words[3]).fetch_min(x, cuda::memory_order_acq_rel);
    shared_by_grid<int>(words[4]).fetch_max(x, cuda::memory_order_release);
    shared_by_grid<int>(words[5]) ^= x;
    cuda::atomic_ref<int>(words[6]).fetch_or(1 << (x & 15));

    shared_by_grid<int> squares(words[7]);
    for (int seen = squares.load(); !squares.compare_exchange_weak(seen, seen + x * x);) {}
    // Exactly one thread finds the flag clear.
    if (shared_by_grid<int>(words[8]).exchange(7) == 0) shared_by_grid<int>(words[9]) += 1;

    shared_by_grid<unsigned short>(halves[1]).fetch_add(x);
    shared_by_grid<unsigned short>(halves[2]).fetch_max(x + 99);
    shared_by_grid<double>(reals[0]).fetch_sub(0.5 * x);
    shared_by_grid<double>(reals[1]).fetch_max(x);
    cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_device);
}
