// Copies from global to shared memory that run behind the thread from sm_80 on. Older GPUs copy at once, which
// satisfies every later wait.
#pragma once
#include <__wl/cccl/aligned_size.h>
#include <__wl/macros.h>
#include <type_traits>

namespace __wl {
WL_DEVICE unsigned shared_address(const void *pointer) { return unsigned(__cvta_generic_to_shared(pointer)); }

template <size_t Size> struct alignas(Size) chunk {
    unsigned char bytes[Size];
};

// Copies `Size` aligned bytes, of which the last `zeros` are cleared instead of read.
template <size_t Size> WL_DEVICE void copy_chunk(void *shared, const void *global, unsigned zeros) {
    if (__wl_target("sm_80+")) {
        unsigned to = shared_address(shared), taken = Size - zeros;
        size_t from = __cvta_generic_to_global(global);
        // Only 16-byte copies can bypass the first-level cache.
        if constexpr (Size == 16)
            asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(to), "l"(from), "r"(taken) : "memory");
        else
            asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(to), "l"(from), "n"(Size), "r"(taken) : "memory");
    } else if (zeros == 0) {
        *static_cast<chunk<Size> *>(shared) = *static_cast<const chunk<Size> *>(global);
    } else {
        for (unsigned i = 0; i < Size; ++i)
            static_cast<char *>(shared)[i] = i < Size - zeros ? static_cast<const char *>(global)[i] : 0;
    }
}

WL_DEVICE void commit_copies() {
    if (__wl_target("sm_80+")) asm volatile("cp.async.commit_group;" ::: "memory");
}

// Waits for all but the newest `pending` commits. The instruction takes a constant, and waiting for more is safe.
#define WL_WAIT_GROUP(count) asm volatile("cp.async.wait_group " #count ";" ::: "memory"); break;
WL_DEVICE void wait_for_copies(size_t pending) {
    if (__wl_target("sm_80+")) {
        switch (pending) {
        case 0: WL_WAIT_GROUP(0)
        case 1: WL_WAIT_GROUP(1)
        case 2: WL_WAIT_GROUP(2)
        case 3: WL_WAIT_GROUP(3)
        case 4: WL_WAIT_GROUP(4)
        case 5: WL_WAIT_GROUP(5)
        case 6: WL_WAIT_GROUP(6)
        case 7: WL_WAIT_GROUP(7)
        default: WL_WAIT_GROUP(8)
        }
    }
}

// What the type of a copy's size promises about its addresses and that size.
template <class Size> inline constexpr size_t promised_alignment = 1;
template <template <size_t> class Aligned, size_t Alignment>
inline constexpr size_t promised_alignment<Aligned<Alignment>> = Alignment;

// The share of thread `rank`, of `threads`, in a copy between any two spaces.
template <size_t Alignment>
WL_DEVICE void copy_async(void *to, const void *from, size_t size, unsigned rank, unsigned threads) {
    if constexpr (Alignment < 4) {
        if (((size_t(to) | size_t(from) | size) & 3) == 0) return copy_async<4>(to, from, size, rank, threads);
    }
    constexpr size_t step = Alignment > 16 ? 16 : Alignment;
    chunk<step> *target = static_cast<chunk<step> *>(to);
    const chunk<step> *source = static_cast<const chunk<step> *>(from);
    if constexpr (step >= 4) {
        if (__isShared(to) && __isGlobal(from)) {
            // Counting from zero gives a constant number of rounds, which is mostly one.
            for (size_t first = 0; first < size / step; first += threads)
                if (size_t i = first + rank; i < size / step) copy_chunk<step>(target + i, source + i, 0);
            return;
        }
    }
    for (size_t i = rank; i < size / step; i += threads) target[i] = source[i];
}
}
