// Groups of any lanes of one warp. Ranks and ballots count the members only.
#pragma once
#include <__wl/groups/blocks.h>

namespace __wl {
// What the groups within a warp have in common. `Self` says how a mask of lanes becomes a mask of ranks.
template <class Self> class lane_group : public cooperative_groups::thread_group {
    WL_DEVICE unsigned as_ranks(unsigned lanes) const { return static_cast<const Self *>(this)->__lanes_to_ranks(lanes); }

public:
    WL_DEVICE lane_group(unsigned mask, unsigned rank, unsigned size)
        : cooperative_groups::thread_group(group_kind::lanes, mask, rank, size) {}

    WL_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
    WL_DEVICE unsigned meta_group_size() const { return __meta_size; }
    WL_DEVICE void sync() const { __syncwarp(__members); }
    WL_DEVICE int any(int vote) const { return __any_sync(__members, vote); }
    WL_DEVICE int all(int vote) const { return __all_sync(__members, vote); }
    WL_DEVICE unsigned ballot(int vote) const { return as_ranks(__ballot_sync(__members, vote)); }

    template <class T> __wl_declared("sm_70+") WL_DEVICE unsigned match_any(T value) const {
        return as_ranks(__match_any_sync(__members, value));
    }
    template <class T> __wl_declared("sm_70+") WL_DEVICE unsigned match_all(T value, int &all_equal) const {
        return as_ranks(__match_all_sync(__members, value, &all_equal));
    }
};
}

namespace cooperative_groups {
class coalesced_group : public __wl::lane_group<coalesced_group> {
public:
    WL_DEVICE coalesced_group(unsigned mask, unsigned meta_rank, unsigned meta_size)
        : __wl::lane_group<coalesced_group>(mask, meta_rank, meta_size) {}

    WL_DEVICE unsigned num_threads() const { return __builtin_popcount(__members); }
    WL_DEVICE unsigned size() const { return num_threads(); }
    WL_DEVICE unsigned thread_rank() const { return __builtin_popcount(__members & __wl::lanes_below()); }

    template <class T> WL_DEVICE T shfl(T value, int rank) const {
        return __wl::shuffle(__members, value, __members == __wl::all_lanes ? rank : __fns(__members, 0, rank + 1));
    }
    // A member with nobody that far away keeps its own value.
    template <class T> WL_DEVICE T shfl_up(T value, unsigned delta) const {
        return shfl(value, thread_rank() < delta ? thread_rank() : thread_rank() - delta);
    }
    template <class T> WL_DEVICE T shfl_down(T value, unsigned delta) const {
        return shfl(value, size() - thread_rank() <= delta ? thread_rank() : thread_rank() + delta);
    }

    WL_DEVICE unsigned __lanes_to_ranks(unsigned lanes) const {
        if (__members == __wl::all_lanes) return lanes;
        unsigned ranks = 0;
        for (unsigned left = __members, bit = 1; left; left &= left - 1, bit *= 2)
            if (lanes & left & -left) ranks |= bit;
        return ranks;
    }
};

WL_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask(), 0, 1); }
}
