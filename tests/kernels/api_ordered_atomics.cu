// launch: {"grid":[2,1,1],"block":[8,1,1],"shared":0,"args":[{"buf":"i32","n":8,"init":"zeros"},{"buf":"u64","n":1,"init":"zeros"},{"buf":"f32","n":1,"init":"zeros"}],"tol":0}
// The __nv_atomic_* functions, with results that do not depend on the order of the threads.
extern "C" __global__ void k(int* cells, unsigned long long* flags, float* total) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    __nv_atomic_add(cells, t, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_sub(cells + 1, 3, __NV_ATOMIC_ACQ_REL);
    __nv_atomic_min(cells + 2, -t, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_or(flags, 1ull << (3 * t), __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_SYSTEM);
    __nv_atomic_fetch_add(total, 0.25f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);

    int seen = __nv_atomic_load_n(cells + 3, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
    while (!__nv_atomic_compare_exchange_n(cells + 3, &seen, seen * 3 + 1, false, __NV_ATOMIC_ACQ_REL,
                                           __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE)) {}
    if (t == 0) {
        __nv_atomic_store_n(cells + 4, 7, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
        cells[5] = __nv_atomic_exchange_n(cells + 4, 9, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK);
    }
}
