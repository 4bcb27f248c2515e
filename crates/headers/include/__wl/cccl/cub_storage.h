// The size and alignment of each of CUB's `TempStorage`s. The host lays out shared memory by them, and ptxas
// refuses a kernel by them, so they are CUB's although the algorithms here need less.
#pragma once
#include <__wl/macros.h>

namespace __wl {
struct footprint {
    unsigned long size, alignment;

    WL_HD constexpr footprint operator*(unsigned long count) const { return {size * count, alignment}; }
    // The members of a struct, and of a union.
    WL_HD constexpr footprint operator+(footprint next) const {
        return {aligned(next.alignment).size + next.size, alignment < next.alignment ? next.alignment : alignment};
    }
    WL_HD constexpr footprint operator|(footprint other) const {
        return footprint{size < other.size ? other.size : size, alignment}.padded(other.alignment);
    }
    WL_HD constexpr footprint aligned(unsigned long to) const { return {(size + to - 1) / to * to, to}; }
    // A whole struct, aligned to at least this much.
    WL_HD constexpr footprint padded(unsigned long least = 1) const { return aligned(alignment < least ? least : alignment); }
    // CUB stores everything as words, of which the widest has 16 bytes.
    WL_HD constexpr footprint in_words() const { return {padded().size, alignment < 16 ? alignment : 16}; }
};

template <class T> inline constexpr footprint footprint_of{sizeof(T), alignof(T)};
inline constexpr footprint no_storage{1, 1};

WL_HD constexpr bool is_power_of_two(int n) { return (n & (n - 1)) == 0; }
WL_HD constexpr int warps_of(int threads) { return (threads + 31) / 32; }
WL_HD constexpr int at_most_a_warp(int threads) { return threads < 32 ? threads : 32; }

// A logical warp that cannot shuffle keeps its values, and half of the next power of two more.
WL_HD constexpr int warp_slots(int lanes) { return lanes + (1 << (31 - __builtin_clz(unsigned(lanes - 1) | 1))); }
WL_HD constexpr footprint warp_reduce_storage(footprint item, int lanes) {
    return is_power_of_two(lanes) ? no_storage : (item * warp_slots(lanes) + no_storage * warp_slots(lanes)).in_words();
}
WL_HD constexpr footprint warp_scan_storage(footprint item, int lanes) {
    return is_power_of_two(lanes) ? no_storage : (item * warp_slots(lanes)).in_words();
}

// One warp rakes over segments of the block's values. Segments of even length are padded against bank conflicts.
WL_HD constexpr int raking_threads(int threads) { return (threads + warps_of(threads) - 1) / warps_of(threads); }
WL_HD constexpr footprint raking_grid(footprint item, int threads) {
    int segment = warps_of(threads);
    return (item * (raking_threads(threads) * (segment + (segment % 2 == 0 && segment > 2)))).padded(16).in_words();
}

WL_HD constexpr footprint raking_reduce_storage(footprint item, int threads) {
    return (warp_reduce_storage(item, raking_threads(threads)) | raking_grid(item, threads)).in_words();
}
WL_HD constexpr footprint commutative_reduce_storage(footprint item, int threads) {
    footprint own = no_storage + raking_grid(item, threads > 32 ? threads - 32 : 1);
    return (own.padded() | raking_reduce_storage(item, threads)).in_words();
}
WL_HD constexpr footprint warp_reductions_storage(footprint item, int threads) {
    int warps = warps_of(threads);
    return (warp_reduce_storage(item, at_most_a_warp(threads)) * warps + item * warps + item).in_words();
}

WL_HD constexpr footprint block_scan_storage(footprint item, int threads, bool by_warps) {
    if (by_warps && threads % 32 == 0) return (item * (threads / 32) + no_storage * (threads / 32) + item).padded(32).in_words();
    return (warp_scan_storage(item, raking_threads(threads)) + raking_grid(item, threads) + item).in_words();
}

// Long runs of a power of two get an item of padding for each bank.
WL_HD constexpr int padded_tile(int tile, int items) { return tile + (items > 4 && is_power_of_two(items) ? tile / 32 : 0); }
WL_HD constexpr footprint block_exchange_storage(footprint item, int threads, int items, bool time_sliced = false) {
    return (item * padded_tile((time_sliced ? at_most_a_warp(threads) : threads) * items, items)).padded(16).in_words();
}
WL_HD constexpr footprint warp_exchange_storage(footprint item, int lanes, int items) {
    return (item * padded_tile(lanes * items + 1, items)).in_words();
}

// Each thread counts every digit in 16 bits, packed into words, with one word to spare.
WL_HD constexpr footprint radix_rank_storage(int threads, int radix_bits, bool by_warps, unsigned long word_bytes) {
    footprint word{word_bytes, word_bytes};
    unsigned long words = (2ul << radix_bits) / word_bytes;
    return (word * ((words ? words + 1 : 2) * threads) + block_scan_storage(word, threads, by_warps)).padded(16).in_words();
}

template <unsigned long Size, unsigned long Alignment> struct temp_storage {
    alignas(Alignment) unsigned char __bytes[Size];
    template <class T> WL_DEVICE T *__as() { return reinterpret_cast<T *>(__bytes); }
};
}

#define WL_TEMP_STORAGE(...) \
private: \
    static constexpr __wl::footprint room = __VA_ARGS__; \
\
public: \
    struct TempStorage : __wl::temp_storage<room.size, room.alignment> {};
#define WL_ITEM __wl::footprint_of<T>
