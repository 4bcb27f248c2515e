// Thread block clusters.
#pragma once
#include <implicit/address_spaces.h>
#include <implicit/vector_types.h>

#define WL_CLUSTER __wl_declared("sm_90+") WL_DEVICE

#define WL_CLUSTER_SHAPE(name, reg)                                                     \
    WL_CLUSTER dim3 name() {                                                            \
        return dim3(__nvvm_read_ptx_sreg_##reg##_x(), __nvvm_read_ptx_sreg_##reg##_y(), \
                    __nvvm_read_ptx_sreg_##reg##_z());                                  \
    }
WL_CLUSTER_SHAPE(__clusterDim, cluster_nctaid)
WL_CLUSTER_SHAPE(__clusterRelativeBlockIdx, cluster_ctaid)
WL_CLUSTER_SHAPE(__clusterGridDimInClusters, nclusterid)
WL_CLUSTER_SHAPE(__clusterIdx, clusterid)

WL_CLUSTER unsigned int __clusterDimIsSpecified() { return __nvvm_is_explicit_cluster(); }
WL_CLUSTER unsigned int __clusterRelativeBlockRank() { return __nvvm_read_ptx_sreg_cluster_ctarank(); }
WL_CLUSTER unsigned int __clusterSizeInBlocks() { return __nvvm_read_ptx_sreg_cluster_nctarank(); }

WL_CLUSTER unsigned int __isCtaShared(const void *pointer) { return __nvvm_isspacep_shared(pointer); }
WL_CLUSTER unsigned int __isClusterShared(const void *pointer) {
    return __nvvm_isspacep_shared_cluster(pointer);
}
WL_CLUSTER unsigned int __cluster_query_shared_rank(const void *pointer) {
    return __nvvm_getctarank(const_cast<void *>(pointer));
}
WL_CLUSTER void *__cluster_map_shared_rank(const void *pointer, unsigned int rank) {
    return __nvvm_mapa(const_cast<void *>(pointer), rank);
}
WL_CLUSTER uint2 __cluster_map_shared_multicast(const void *pointer, unsigned int block_mask) {
    return make_uint2(__cvta_generic_to_shared(pointer), block_mask);
}

WL_CLUSTER void __cluster_barrier_arrive() { __nvvm_barrier_cluster_arrive(); }
__wl_declared("sm_90+ & cuda12.0+") WL_DEVICE void __cluster_barrier_arrive_relaxed() {
    __nvvm_barrier_cluster_arrive_relaxed();
}
WL_CLUSTER void __cluster_barrier_wait() { __nvvm_barrier_cluster_wait(); }
WL_CLUSTER void __threadfence_cluster() { __nvvm_fence_sc_cluster(); }
