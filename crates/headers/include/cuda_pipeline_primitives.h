#pragma once
#include <__wl/mbarrier_api.h>

// `size` is 4, 8 or 16, and also the alignment. The last `zeros` bytes are cleared instead of copied.
WL_DEVICE void __pipeline_memcpy_async(void *shared, const void *global, size_t size, size_t zeros = 0) {
    if (size == 16) __wl::copy_chunk<16>(shared, global, zeros);
    else if (size == 8) __wl::copy_chunk<8>(shared, global, zeros);
    else __wl::copy_chunk<4>(shared, global, zeros);
}

WL_DEVICE void __pipeline_commit() { __wl::commit_copies(); }
WL_DEVICE void __pipeline_wait_prior(size_t pending) { __wl::wait_for_copies(pending); }
WL_BARRIERS WL_DEVICE void __pipeline_arrive_on(uint64_t *barrier) { __wl::hold_for_copies(barrier); }
