#pragma once
#include <__wl/groups/operations.h>

#define WL_REDUX(name, instruction) \
    if constexpr (__is_same(const Op, const cooperative_groups::name<T>)) return instruction(lanes, value);

namespace __wl {
// One instruction where there is one, and else `otherwise()`.
template <class T, class Op, class Otherwise> WL_DEVICE T reduce_lanes(unsigned lanes, T value, Op &, Otherwise otherwise) {
    if constexpr (__is_same(T, int) || __is_same(T, unsigned)) {
        if (__wl_target("sm_80+")) {
            WL_REDUX(plus, __reduce_add_sync)
            WL_REDUX(less, __reduce_min_sync)
            WL_REDUX(greater, __reduce_max_sync)
            WL_REDUX(bit_and, __reduce_and_sync)
            WL_REDUX(bit_or, __reduce_or_sync)
            WL_REDUX(bit_xor, __reduce_xor_sync)
        }
    }
    return otherwise();
}

template <unsigned Size, class T, class Op> WL_DEVICE T reduce(const warp_tile<Size> &tile, T value, Op &op) {
    return __wl::reduce_lanes(tile_lanes(Size), value, op, [&] {
        for (unsigned bit = Size / 2; bit > 0; bit /= 2) value = op(value, tile.shfl_xor(value, bit));
        return value;
    });
}

template <class T, class Op> WL_DEVICE T reduce(const cooperative_groups::coalesced_group &group, T value, Op &op) {
    return __wl::reduce_lanes(group.__members, value, op, [&] {
        return group.shfl(__wl::scan_lanes(group, value, op), group.size() - 1);
    });
}

template <unsigned Size, class T, class Op> WL_DEVICE T reduce(const multi_warp_tile<Size> &tile, T value, Op &op) {
    const T *parts = tile.__publish(__wl::reduce(warp_tile<32>(0, 1), value, op), 0);
    T total = parts[0];
    for (unsigned warp = 1; warp < Size / 32; ++warp) total = op(total, parts[warp]);
    tile.sync();
    return total;
}
}

namespace cooperative_groups {
template <class Group, class T, class Op> WL_DEVICE auto reduce(const Group &group, T value, Op op) {
    std::decay_t<decltype(op(value, value))> operand = value;
    return __wl::reduce(group, operand, op);
}

template <class Group, class Atomic, class T, class Op>
WL_DEVICE void reduce_update_async(const Group &group, Atomic &&atomic, T value, Op op) {
    auto total = cooperative_groups::reduce(group, value, op);
    if (group.thread_rank() == 0) __wl::update(atomic, total, op, 0);
}

template <class Group, class Place, class T, class Op>
WL_DEVICE void reduce_store_async(const Group &group, Place &&place, T value, Op op) {
    auto total = cooperative_groups::reduce(group, value, op);
    if (group.thread_rank() != 0) return;
    if constexpr (std::is_pointer<std::decay_t<Place>>::value)
        *place = total;
    else
        place.store(total, cuda::memory_order_relaxed);
}
}
