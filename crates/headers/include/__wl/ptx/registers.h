// cuda::ptx: the special registers.
#pragma once
#include <__wl/ptx/binding.h>

// `qualifier` is `volatile` for a register that can change while a thread runs.
#define WL_READ(qualifier, Type, constraint, bits, name, spelling, targets) \
    WL_PTX("cuda12.5+", targets) Type get_sreg_##name() { \
        Type value; \
        asm qualifier("mov.u" #bits " %0, %%" spelling ";" : constraint(value)); \
        return value; \
    }
#define WL_READ_32(qualifier, name, targets) WL_READ(qualifier, uint32_t, "=r", 32, name, #name, targets)
#define WL_READ_64(qualifier, name) WL_READ(qualifier, uint64_t, "=l", 64, name, #name, "nvidia")
#define WL_READ_AXES(name, targets) \
    WL_READ(, uint32_t, "=r", 32, name##_x, #name ".x", targets) \
    WL_READ(, uint32_t, "=r", 32, name##_y, #name ".y", targets) \
    WL_READ(, uint32_t, "=r", 32, name##_z, #name ".z", targets)

namespace cuda {
namespace ptx {
WL_READ_AXES(tid, "nvidia")
WL_READ_AXES(ntid, "nvidia")
WL_READ_AXES(ctaid, "nvidia")
WL_READ_AXES(nctaid, "nvidia")
WL_READ_64(, gridid)
WL_READ_64(, current_graph_exec)

WL_READ_32(, laneid, "nvidia")
WL_READ_32(, lanemask_eq, "nvidia")
WL_READ_32(, lanemask_le, "nvidia")
WL_READ_32(, lanemask_lt, "nvidia")
WL_READ_32(, lanemask_ge, "nvidia")
WL_READ_32(, lanemask_gt, "nvidia")
WL_READ_32(volatile, warpid, "nvidia")
WL_READ_32(volatile, nwarpid, "nvidia")
WL_READ_32(volatile, smid, "nvidia")
WL_READ_32(volatile, nsmid, "nvidia")

WL_READ_32(volatile, clock, "nvidia")
WL_READ_32(volatile, clock_hi, "nvidia")
WL_READ_64(volatile, clock64)
WL_READ_64(volatile, globaltimer)
WL_READ_32(volatile, globaltimer_lo, "nvidia")
WL_READ_32(volatile, globaltimer_hi, "nvidia")

WL_READ_32(, total_smem_size, "nvidia")
WL_READ_32(, dynamic_smem_size, "nvidia")
WL_READ_32(, aggr_smem_size, WL_HOPPER_81)

WL_READ_AXES(clusterid, "sm_90+")
WL_READ_AXES(nclusterid, "sm_90+")
WL_READ_AXES(cluster_ctaid, "sm_90+")
WL_READ_AXES(cluster_nctaid, "sm_90+")
WL_READ_32(, cluster_ctarank, "sm_90+")
WL_READ_32(, cluster_nctarank, "sm_90+")
WL_PTX("cuda12.5+", "sm_90+") bool get_sreg_is_explicit_cluster() { return __clusterDimIsSpecified(); }

WL_PTX("cuda12.5+", "sm_90+") uint32_t getctarank(space_cluster_t, const void *address) {
    uint32_t rank;
    asm("getctarank.shared::cluster.u32 %0, %1;" : "=r"(rank) : WL_SHARED(address));
    return rank;
}
}
}
