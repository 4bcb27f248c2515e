// A stable sort that splits the tile on one bit at a time: right, but slower than CUB's wider digits.
#pragma once
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_scan.cuh>

namespace __wl {
// Bits that order like the key when they are read as an unsigned number. The two zeros are equal.
template <class Key> WL_DEVICE auto sortable_bits(Key key) {
    typedef typename ::cuda::std::__detail::sized_integer<sizeof(Key), false>::without_sign Bits;
    constexpr Bits top = Bits(1) << (8 * sizeof(Key) - 1);
    Bits bits = __builtin_bit_cast(Bits, key);
    if constexpr (::cuda::std::is_integral<Key>::value)
        return Bits(::cuda::std::is_signed<Key>::value ? bits ^ top : bits);
    else
        return Bits(bits > top ? ~bits : bits | top);
}
}

#define WL_RADIX_SORT(name, descending, striped) \
    WL_DEVICE void name(Key (&keys)[Items], int first_bit = 0, int end_bit = 8 * sizeof(Key)) { \
        sort<descending, striped>(first_bit, end_bit, keys); \
    } \
    WL_DEVICE void name(Key (&keys)[Items], Value (&values)[Items], int first_bit = 0, int end_bit = 8 * sizeof(Key)) { \
        sort<descending, striped>(first_bit, end_bit, keys, values); \
    }

namespace cub {
template <class Key, int X, int Items, class Value = NullType, int RadixBits = 4, bool Memoize = true,
          BlockScanAlgorithm Algorithm = BLOCK_SCAN_WARP_SCANS, cudaSharedMemConfig BankSize = cudaSharedMemBankSizeFourByte,
          WL_BLOCK_SHAPE>
class BlockRadixSort {
    typedef BlockScan<int, X, Algorithm, Y, Z> Scan;
    template <class T> using Exchange = BlockExchange<T, X, Items, false, Y, Z>;

public:
    WL_TEMP_STORAGE((__wl::radix_rank_storage(X * Y * Z, RadixBits, Algorithm == BLOCK_SCAN_WARP_SCANS,
                                              BankSize == cudaSharedMemBankSizeEightByte ? 8 : 4) |
                     __wl::block_exchange_storage(__wl::footprint_of<Key>, X * Y * Z, Items) |
                     __wl::block_exchange_storage(__wl::footprint_of<Value>, X * Y * Z, Items)).in_words())
    WL_BLOCK_PRIMITIVE(BlockRadixSort)

    WL_RADIX_SORT(Sort, false, false)
    WL_RADIX_SORT(SortDescending, true, false)
    WL_RADIX_SORT(SortBlockedToStriped, false, true)
    WL_RADIX_SORT(SortDescendingBlockedToStriped, true, true)

private:
    template <class T> WL_DEVICE void scatter(T (&items)[Items], int (&places)[Items], bool striped) {
        Exchange<T> exchange(*shared<typename Exchange<T>::TempStorage>());
        __syncthreads();
        if (striped) exchange.ScatterToStriped(items, places);
        else exchange.ScatterToBlocked(items, places);
    }

    template <bool Descending, bool Striped, class... Values>
    WL_DEVICE void sort(int first_bit, int end_bit, Key (&keys)[Items], Values &...values) {
        for (int bit = first_bit; bit < end_bit; ++bit) {
            int early[Items], places[Items], all_early;
            for (int i = 0; i < Items; ++i) early[i] = bool(__wl::sortable_bits(keys[i]) >> bit & 1) == Descending;
            Scan(*shared<typename Scan::TempStorage>()).ExclusiveSum(early, places, all_early);
            for (int i = 0; i < Items; ++i)
                if (!early[i]) places[i] = all_early + rank() * Items + i - places[i];
            bool striped = Striped && bit == end_bit - 1;
            scatter(keys, places, striped);
            (scatter(values, places, striped), ...);
            __syncthreads();
        }
    }
};
}
