// cuda::ptx: mbarriers, the cluster's barrier, and the election of a lane.
#pragma once
#include <__wl/ptx/binding.h>

// An arrival in this block returns the barrier's state. The barrier is %1.
#define WL_RETURN_STATE(instruction, ...) \
    uint64_t state; \
    asm volatile(instruction ";" : "=l"(state) : __VA_ARGS__ : "memory"); \
    return state;

// For qualifiers that only spell out the default. ptxas takes them from sm_80 on, but older headers do not.
#define WL_SPELLED_DEFAULT "sm_90+ | (sm_80+ & cuda13.4+)"

#define WL_LOCAL_ARRIVALS(toolkits, single_targets, targets, sem, scope) \
    WL_PTX(toolkits, single_targets) uint64_t mbarrier_arrive(sem_##sem##_t, scope_##scope##_t, space_shared_t, uint64_t *barrier) { \
        WL_RETURN_STATE("mbarrier.arrive." #sem "." #scope ".shared::cta.b64 %0, [%1]", WL_SHARED(barrier)) \
    } \
    WL_COUNTED_LOCAL_ARRIVAL(toolkits, targets, sem, scope, mbarrier_arrive, "mbarrier.arrive.") \
    WL_COUNTED_LOCAL_ARRIVAL(toolkits, targets, sem, scope, mbarrier_arrive_expect_tx, "mbarrier.arrive.expect_tx.")
#define WL_COUNTED_LOCAL_ARRIVAL(toolkits, targets, sem, scope, name, opcode) \
    WL_PTX(toolkits, targets) uint64_t name(sem_##sem##_t, scope_##scope##_t, space_shared_t, uint64_t *barrier, uint32_t count) { \
        WL_RETURN_STATE(opcode #sem "." #scope ".shared::cta.b64 %0, [%1], %2", WL_SHARED(barrier), "r"(count)) \
    }

#define WL_REMOTE_ARRIVALS(toolkits, targets, sem) \
    WL_PTX(toolkits, targets) void mbarrier_arrive(sem_##sem##_t, scope_cluster_t, space_cluster_t, uint64_t *barrier) { \
        asm volatile("mbarrier.arrive." #sem ".cluster.shared::cluster.b64 _, [%0];" ::WL_SHARED(barrier) : "memory"); \
    } \
    WL_COUNTED_REMOTE_ARRIVAL(toolkits, targets, sem, mbarrier_arrive, "mbarrier.arrive.") \
    WL_COUNTED_REMOTE_ARRIVAL(toolkits, targets, sem, mbarrier_arrive_expect_tx, "mbarrier.arrive.expect_tx.")
#define WL_COUNTED_REMOTE_ARRIVAL(toolkits, targets, sem, name, opcode) \
    WL_PTX(toolkits, targets) void name(sem_##sem##_t, scope_cluster_t, space_cluster_t, uint64_t *barrier, uint32_t count) { \
        asm volatile(opcode #sem ".cluster.shared::cluster.b64 _, [%0], %1;" ::WL_SHARED(barrier), "r"(count) : "memory"); \
    }

#define WL_EXPECT(scope, space, spelling) \
    WL_PTX("cuda12.9+", WL_HOPPER_80) \
    void mbarrier_expect_tx(sem_relaxed_t, scope_##scope##_t, space_##space##_t, uint64_t *barrier, uint32_t bytes) { \
        asm volatile("mbarrier.expect_tx.relaxed." #scope spelling ".b64 [%0], %1;" ::WL_SHARED(barrier), "r"(bytes) : "memory"); \
    }

// A wait names its phase by an arrival's state or by a parity. The trailing arguments are the tags' parameters.
#define WL_WAITS(toolkits, test_targets, targets, qualifiers, ...) \
    WL_WAITS_FOR(toolkits, test_targets, targets, , qualifiers, uint64_t, "l", __VA_ARGS__) \
    WL_WAITS_FOR(toolkits, test_targets, targets, _parity, ".parity" qualifiers, uint32_t, "r", __VA_ARGS__)
#define WL_WAITS_FOR(toolkits, test_targets, targets, suffix, qualifiers, Phase, constraint, ...) \
    WL_PTX(toolkits, test_targets) bool mbarrier_test_wait##suffix(__VA_ARGS__ uint64_t *barrier, Phase phase) { \
        WL_RETURN_PREDICATE("mbarrier.test_wait" qualifiers ".shared.b64 yes, [%1], %2", WL_SHARED(barrier), constraint(phase)) \
    } \
    WL_PTX(toolkits, targets) bool mbarrier_try_wait##suffix(__VA_ARGS__ uint64_t *barrier, Phase phase) { \
        WL_RETURN_PREDICATE("mbarrier.try_wait" qualifiers ".shared.b64 yes, [%1], %2", WL_SHARED(barrier), constraint(phase)) \
    } \
    WL_PTX(toolkits, targets) bool mbarrier_try_wait##suffix(__VA_ARGS__ uint64_t *barrier, Phase phase, uint32_t nanoseconds) { \
        WL_RETURN_PREDICATE("mbarrier.try_wait" qualifiers ".shared.b64 yes, [%1], %2, %3", \
                            WL_SHARED(barrier), constraint(phase), "r"(nanoseconds)) \
    }
#define WL_ORDERED_WAITS(toolkits, test_targets, targets, sem, scope) \
    WL_WAITS(toolkits, test_targets, targets, "." #sem "." #scope, sem_##sem##_t, scope_##scope##_t, )

#define WL_CLUSTER_BARRIER(targets, action, qualifier, ...) \
    WL_PTX("cuda12.5+", targets) void barrier_cluster_##action(__VA_ARGS__) { \
        asm volatile("barrier.cluster." #action qualifier ";" ::: "memory"); \
    }

namespace cuda {
namespace ptx {
WL_PTX("cuda12.5+", "sm_80+") void mbarrier_init(uint64_t *barrier, uint32_t count) {
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::WL_SHARED(barrier), "r"(count) : "memory");
}
WL_PTX("cuda13.2+", "sm_80+") void mbarrier_inval(uint64_t *barrier) {
    asm volatile("mbarrier.inval.shared.b64 [%0];" ::WL_SHARED(barrier) : "memory");
}

WL_PTX("cuda12.4+", "sm_80+") uint64_t mbarrier_arrive(uint64_t *barrier) {
    WL_RETURN_STATE("mbarrier.arrive.shared.b64 %0, [%1]", WL_SHARED(barrier))
}
WL_PTX("cuda12.4+", "sm_90+") uint64_t mbarrier_arrive(uint64_t *barrier, uint32_t count) {
    WL_RETURN_STATE("mbarrier.arrive.shared.b64 %0, [%1], %2", WL_SHARED(barrier), "r"(count))
}
WL_PTX("cuda12.4+", "sm_80+") uint64_t mbarrier_arrive_no_complete(uint64_t *barrier, uint32_t count) {
    WL_RETURN_STATE("mbarrier.arrive.noComplete.shared.b64 %0, [%1], %2", WL_SHARED(barrier), "r"(count))
}
WL_LOCAL_ARRIVALS("cuda12.4+", WL_SPELLED_DEFAULT, WL_HOPPER_80, release, cta)
WL_LOCAL_ARRIVALS("cuda12.4+", WL_HOPPER_80, WL_HOPPER_80, release, cluster)
WL_LOCAL_ARRIVALS("cuda12.9+", WL_HOPPER_86, WL_HOPPER_86, relaxed, cta)
WL_LOCAL_ARRIVALS("cuda12.9+", WL_HOPPER_86, WL_HOPPER_86, relaxed, cluster)
WL_REMOTE_ARRIVALS("cuda12.4+", WL_HOPPER_80, release)
WL_REMOTE_ARRIVALS("cuda12.9+", WL_HOPPER_86, relaxed)

WL_PTX("cuda12.9+", "sm_80+") void cp_async_mbarrier_arrive(uint64_t *barrier) {
    asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::WL_SHARED(barrier) : "memory");
}
WL_PTX("cuda12.9+", "sm_80+") void cp_async_mbarrier_arrive_noinc(uint64_t *barrier) {
    asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::WL_SHARED(barrier) : "memory");
}

WL_EXPECT(cta, shared, ".shared::cta")
WL_EXPECT(cluster, shared, ".shared::cta")
WL_EXPECT(cta, cluster, ".shared::cluster")
WL_EXPECT(cluster, cluster, ".shared::cluster")

WL_WAITS("cuda12.4+", "sm_80+", "sm_90+", "", )
WL_ORDERED_WAITS("cuda12.4+", WL_SPELLED_DEFAULT, WL_HOPPER_80, acquire, cta)
WL_ORDERED_WAITS("cuda12.4+", WL_HOPPER_80, WL_HOPPER_80, acquire, cluster)
WL_ORDERED_WAITS("cuda12.9+", WL_HOPPER_86, WL_HOPPER_86, relaxed, cta)
WL_ORDERED_WAITS("cuda12.9+", WL_HOPPER_86, WL_HOPPER_86, relaxed, cluster)

WL_CLUSTER_BARRIER("sm_90+", arrive, "", )
WL_CLUSTER_BARRIER(WL_HOPPER_80, arrive, ".release", sem_release_t)
WL_CLUSTER_BARRIER(WL_HOPPER_80, arrive, ".relaxed", sem_relaxed_t)
WL_CLUSTER_BARRIER("sm_90+", wait, "", )
WL_CLUSTER_BARRIER(WL_HOPPER_80, wait, ".acquire", sem_acquire_t)

WL_PTX("cuda13.1+", WL_HOPPER_80) bool elect_sync(uint32_t mask) { WL_RETURN_PREDICATE("elect.sync _|yes, %1", "r"(mask)) }
}
}
