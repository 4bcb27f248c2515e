// An arrive/wait barrier in one 64-bit word. From sm_80 on, one in shared memory is the hardware's mbarrier, so
// inline PTX can work on it too. Anywhere else it is made of atomics.
#pragma once
#include <__wl/async_copy.h>
#include <stdint.h>

namespace __wl {
// The word of the software barrier is libcu++'s, since the host may set it up. It has the phase in bit 63, and
// 2^31 less a count twice: the pending one from bit 32, the expected one below. So the last arrival carries into the phase.
inline constexpr uint64_t barrier_phase = 1ull << 63, one_arrival = 1ull << 32;
inline constexpr uint32_t barrier_limit = (1 << 20) - 1;

WL_HD constexpr uint64_t fresh_barrier(uint64_t expected) { return (0x80000000 - expected) * (one_arrival + 1); }

// Returns the word as it was before.
WL_DEVICE uint64_t arrive_in_software(uint64_t *word, uint32_t count, bool drop) {
    uint64_t change = count * one_arrival + drop;
    uint64_t before = __atomic_fetch_add(word, change, __ATOMIC_ACQ_REL), after = before + change;
    if ((before ^ after) & barrier_phase) __atomic_fetch_add(word, uint32_t(after) * one_arrival, __ATOMIC_RELAXED);
    return before;
}

WL_DEVICE bool passed_in_software(const uint64_t *word, bool parity) {
    return (__atomic_load_n(word, __ATOMIC_ACQUIRE) >= barrier_phase) != parity;
}

// Runs its statements, and returns, if `word` is an mbarrier. They find its address in `at`.
#define WL_IF_HARDWARE(...) \
    if (__wl_target("sm_80+")) { \
        if (__isShared(word)) { \
            unsigned at = shared_address(word); \
            __VA_ARGS__ \
        } \
    }

WL_DEVICE void init_barrier(uint64_t *word, uint32_t expected) {
    WL_IF_HARDWARE(asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(at), "r"(expected) : "memory"); return;)
    *word = fresh_barrier(expected);
}

WL_DEVICE void invalidate_barrier(uint64_t *word) {
    WL_IF_HARDWARE(asm volatile("mbarrier.inval.shared.b64 [%0];" ::"r"(at) : "memory");)
}

WL_DEVICE uint64_t arrive(uint64_t *word, uint32_t count) {
    // Before sm_90 only an arrival that cannot complete the phase may carry a count.
    WL_IF_HARDWARE(
        uint64_t token;
        if (count > 1)
            asm volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], %2;" : "=l"(token) : "r"(at), "r"(count - 1) : "memory");
        asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(at) : "memory");
        return token;)
    return arrive_in_software(word, count, false);
}

WL_DEVICE uint64_t arrive_and_drop(uint64_t *word) {
    WL_IF_HARDWARE(
        uint64_t token;
        asm volatile("mbarrier.arrive_drop.shared.b64 %0, [%1];" : "=l"(token) : "r"(at) : "memory");
        return token;)
    return arrive_in_software(word, 1, true);
}

#define WL_TEST_WAIT(modifier, operand) \
    unsigned done; \
    asm volatile("{ .reg .pred done; mbarrier.test_wait" modifier ".shared.b64 done, [%1], %2; selp.u32 %0, 1, 0, done; }" \
                 : "=r"(done) : "r"(at), operand : "memory"); \
    return done != 0;

// Whether the phase in which an arrival got `token` is over.
WL_DEVICE bool passed(const uint64_t *word, uint64_t token) {
    WL_IF_HARDWARE(WL_TEST_WAIT("", "l"(token)))
    return passed_in_software(word, token >= barrier_phase);
}

WL_DEVICE bool passed_parity(const uint64_t *word, bool parity) {
    WL_IF_HARDWARE(WL_TEST_WAIT(".parity", "r"(unsigned(parity))))
    return passed_in_software(word, parity);
}

WL_DEVICE void finish_copies() {
    commit_copies();
    wait_for_copies(0);
}

// Keeps the current phase open until this thread's copies have landed.
WL_DEVICE void hold_for_copies(uint64_t *word) {
    WL_IF_HARDWARE(asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::"r"(at) : "memory"); return;)
    finish_copies();
}
}
