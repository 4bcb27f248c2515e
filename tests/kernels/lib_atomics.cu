// launch: {"grid":[2,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":64,"init":"random","range":[-99,99]},{"buf":"i32","n":12,"init":"zeros"},{"buf":"u16","n":4,"init":"iota"},{"buf":"f64","n":2,"init":"zeros"}],"tol":0}
// Atomics, a semaphore and a latch, with results that do not depend on the order of the threads.
#include <cuda/atomic>
#include <cuda/latch>
#include <cuda/semaphore>

template <class T> using shared_by_grid = cuda::atomic_ref<T, cuda::thread_scope_device>;

extern "C" __global__ void k(const int *in, int *words, unsigned short *halves, double *reals)
{
    __shared__ cuda::atomic<int, cuda::thread_scope_block> total;
    int x = in[blockIdx.x * 32 + threadIdx.x];
    if (threadIdx.x == 0) total.store(1000, cuda::memory_order_relaxed);
    __shared__ __align__(8) char room[2][64];
    auto *lock = reinterpret_cast<cuda::binary_semaphore<cuda::thread_scope_block> *>(room[0]);
    auto *done = reinterpret_cast<cuda::latch<cuda::thread_scope_block> *>(room[1]);
    if (threadIdx.x == 0) {
        new (lock) cuda::binary_semaphore<cuda::thread_scope_block>(1);
        new (done) cuda::latch<cuda::thread_scope_block>(32);
    }
    __syncthreads();
    lock->acquire();
    words[10 + blockIdx.x] += x;
    lock->release();
    total -= x;
    total++;
    done->arrive_and_wait();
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
