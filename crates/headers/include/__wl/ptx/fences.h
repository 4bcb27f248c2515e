// cuda::ptx: fences.
#pragma once
#include <__wl/ptx/binding.h>

// The trailing arguments are the tags' parameters.
#define WL_FENCE(toolkits, targets, name, qualifiers, ...) \
    WL_PTX(toolkits, targets) void name(__VA_ARGS__) { asm volatile("fence." qualifiers ";" ::: "memory"); }

#define WL_SCOPED_FENCES(scope, targets) \
    WL_FENCE("cuda12.5+", targets, fence, "sc." #scope, sem_sc_t, scope_##scope##_t) \
    WL_FENCE("cuda12.5+", targets, fence, "acq_rel." #scope, sem_acq_rel_t, scope_##scope##_t) \
    WL_FENCE("cuda12.9+", WL_HOPPER_86, fence, "acquire." #scope, sem_acquire_t, scope_##scope##_t) \
    WL_FENCE("cuda12.9+", WL_HOPPER_86, fence, "release." #scope, sem_release_t, scope_##scope##_t) \
    WL_FENCE("cuda12.5+", WL_HOPPER_83, fence_proxy_tensormap_generic, "proxy.tensormap::generic.release." #scope, \
             sem_release_t, scope_##scope##_t) \
    template <int Size> WL_PTX_MARKS("cuda12.5+", WL_HOPPER_83) \
    void fence_proxy_tensormap_generic(sem_acquire_t, scope_##scope##_t, const void *map, n32_t<Size>) { \
        asm volatile("fence.proxy.tensormap::generic.acquire." #scope " [%0], %1;" ::"l"(map), "n"(Size) : "memory"); \
    }

#define WL_RESTRICTED_FENCES(name, proxy) \
    WL_FENCE("cuda12.9+", WL_HOPPER_86, name, proxy "acquire.sync_restrict::shared::cluster.cluster", \
             sem_acquire_t, space_cluster_t, scope_cluster_t) \
    WL_FENCE("cuda12.9+", WL_HOPPER_86, name, proxy "release.sync_restrict::shared::cta.cluster", \
             sem_release_t, space_shared_t, scope_cluster_t)

namespace cuda {
namespace ptx {
WL_SCOPED_FENCES(cta, "sm_70+ & ptx6.0+")
WL_SCOPED_FENCES(cluster, "sm_90+")
WL_SCOPED_FENCES(gpu, "sm_70+ & ptx6.0+")
WL_SCOPED_FENCES(sys, "sm_70+ & ptx6.0+")

WL_FENCE("cuda12.5+", WL_HOPPER_80, fence_mbarrier_init, "mbarrier_init.release.cluster", sem_release_t, scope_cluster_t)
WL_FENCE("cuda12.5+", "sm_70+ & ptx7.5+", fence_proxy_alias, "proxy.alias", )
WL_FENCE("cuda12.5+", WL_HOPPER_80, fence_proxy_async, "proxy.async", )
WL_FENCE("cuda12.5+", WL_HOPPER_80, fence_proxy_async, "proxy.async.global", space_global_t)
WL_FENCE("cuda12.5+", WL_HOPPER_80, fence_proxy_async, "proxy.async.shared::cluster", space_cluster_t)
WL_FENCE("cuda12.5+", WL_HOPPER_80, fence_proxy_async, "proxy.async.shared::cta", space_shared_t)

WL_RESTRICTED_FENCES(fence_sync_restrict, "")
WL_RESTRICTED_FENCES(fence_proxy_async_generic_sync_restrict, "proxy.async::generic.")
}
}
