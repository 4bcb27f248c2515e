#pragma once
#pragma warplens requires "sm_70+"
#include <__wl/mbarrier_api.h>

namespace nvcuda {
namespace experimental {
class awbarrier {
public:
    uint64_t __word;

    awbarrier() = default;
    awbarrier(const awbarrier &) = delete;

    struct arrival_token {
        uint64_t __state;
        WL_DEVICE uint32_t pending_count() const { return __mbarrier_token_pending_count(__state); }
    };

    static WL_HD constexpr uint32_t max() { return (1 << 14) - 1; }
    WL_DEVICE arrival_token arrive() { return arrival_token{__wl::arrive(&__word, 1)}; }
    WL_DEVICE arrival_token arrive_and_drop() { return arrival_token{__wl::arrive_and_drop(&__word)}; }
    WL_DEVICE bool try_wait(arrival_token token, uint32_t) { return __wl::passed(&__word, token.__state); }
    WL_DEVICE bool timed_wait(arrival_token token, uint32_t) { return __wl::passed(&__word, token.__state); }
    WL_DEVICE bool try_wait_parity(bool parity, uint32_t) { return __wl::passed_parity(&__word, parity); }
    WL_DEVICE bool timed_wait_parity(bool parity, uint32_t) { return __wl::passed_parity(&__word, parity); }
    WL_DEVICE void arrive_and_wait() { wait(arrive()); }
    WL_DEVICE void wait(arrival_token token) {
        while (!__wl::passed(&__word, token.__state)) {}
    }
};

WL_DEVICE void init(awbarrier *barrier, uint32_t expected) { __wl::init_barrier(&barrier->__word, expected); }
WL_DEVICE void inval(awbarrier *barrier) { __wl::invalidate_barrier(&barrier->__word); }
}
}
