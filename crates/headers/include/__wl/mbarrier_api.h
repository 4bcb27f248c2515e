// The C interface to arrive/wait barriers. <cuda_pipeline.h> brings it in only where it exists.
#pragma once
#include <__wl/mbarrier.h>

#define WL_BARRIERS __wl_declared("sm_70+")

WL_BARRIERS typedef uint64_t __mbarrier_t;
WL_BARRIERS typedef uint64_t __mbarrier_token_t;

WL_BARRIERS WL_HD inline uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }
WL_BARRIERS WL_DEVICE void __mbarrier_init(uint64_t *barrier, uint32_t expected) { __wl::init_barrier(barrier, expected); }
WL_BARRIERS WL_DEVICE void __mbarrier_inval(uint64_t *barrier) { __wl::invalidate_barrier(barrier); }
WL_BARRIERS WL_DEVICE uint64_t __mbarrier_arrive(uint64_t *barrier) { return __wl::arrive(barrier, 1); }
WL_BARRIERS WL_DEVICE uint64_t __mbarrier_arrive_and_drop(uint64_t *barrier) { return __wl::arrive_and_drop(barrier); }
WL_BARRIERS WL_DEVICE bool __mbarrier_test_wait(uint64_t *barrier, uint64_t token) { return __wl::passed(barrier, token); }
WL_BARRIERS WL_DEVICE bool __mbarrier_test_wait_parity(uint64_t *barrier, bool parity) {
    return __wl::passed_parity(barrier, parity);
}

// The time is an upper limit, so these may return at once.
WL_BARRIERS WL_DEVICE bool __mbarrier_try_wait(uint64_t *barrier, uint64_t token, uint32_t /* nanoseconds */) {
    return __wl::passed(barrier, token);
}
WL_BARRIERS WL_DEVICE bool __mbarrier_try_wait_parity(uint64_t *barrier, bool parity, uint32_t /* nanoseconds */) {
    return __wl::passed_parity(barrier, parity);
}

// Checked but not compiled: the hardware keeps the count only in some tokens.
WL_BARRIERS __device__ uint32_t __mbarrier_token_pending_count(uint64_t token);
