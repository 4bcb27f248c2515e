#pragma once
#include <cuda_pipeline_primitives.h>

namespace nvcuda {
namespace experimental {
class pipeline {
    size_t batches;

public:
    WL_DEVICE pipeline() : batches(0) {}
    pipeline(const pipeline &) = delete;

    WL_DEVICE size_t commit() {
        __wl::commit_copies();
        return batches++;
    }
    WL_DEVICE void commit_and_wait() { wait(commit()); }
    WL_DEVICE void wait(size_t batch) { __wl::wait_for_copies(batches > batch ? batches - batch - 1 : 0); }
    template <unsigned Pending> WL_DEVICE void wait_prior() { __wl::wait_for_copies(Pending); }
    template <class Barrier> WL_BARRIERS WL_DEVICE void arrive_on(Barrier &barrier) { __wl::hold_for_copies(&barrier.__word); }
};

template <class T> WL_DEVICE void memcpy_async(T &to, const T &from, pipeline &) {
    __wl::copy_async<alignof(T)>(&to, &from, sizeof(T), 0, 1);
}
}
}
