// Which state space a generic pointer lies in, and conversions to and from addresses within one.
#pragma once
#include <__wl/api.h>

#define WL_STATE_SPACE(Name, name, ptx, number)                                                       \
    WL_DEVICE unsigned int __is##Name(const void *pointer) { return __nvvm_isspacep_##ptx(pointer); } \
    WL_DEVICE unsigned long __cvta_generic_to_##name(const void *pointer) {                           \
        return (unsigned long)(const __attribute__((address_space(number))) void *)pointer;           \
    }                                                                                                 \
    WL_DEVICE void *__cvta_##name##_to_generic(unsigned long address) {                               \
        return (void *)(__attribute__((address_space(number))) void *)address;                        \
    }
WL_STATE_SPACE(Global, global, global, 1)
WL_STATE_SPACE(Shared, shared, shared, 3)
WL_STATE_SPACE(Constant, constant, const, 4)
WL_STATE_SPACE(Local, local, local, 5)

// A __grid_constant__ parameter lies in the param space.
__wl_declared("sm_70+") WL_DEVICE unsigned int __isGridConstant(const void *pointer) {
    unsigned int r;
    asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "l"(pointer));
    return r;
}
__wl_declared("sm_70+") WL_DEVICE unsigned long __cvta_generic_to_grid_constant(const void *pointer) {
    unsigned long address;
    asm("cvta.to.param.u64 %0, %1;" : "=l"(address) : "l"(pointer));
    return address;
}
__wl_declared("sm_70+") WL_DEVICE void *__cvta_grid_constant_to_generic(unsigned long address) {
    void *pointer;
    asm("cvta.param.u64 %0, %1;" : "=l"(pointer) : "l"(address));
    return pointer;
}

// Not declared by the toolkit, but its compiler supplies a body, and libraries declare it themselves.
extern "C" WL_DEVICE unsigned int __nvvm_get_smem_pointer(void *pointer) {
    return __cvta_generic_to_shared(pointer);
}

__wl_declared("sm_80+")
WL_DEVICE void *__nv_associate_access_property(const void *pointer, unsigned long long property) {
    // The property only tunes the L2 cache, so leaving it out changes no result.
    return const_cast<void *>(pointer);
}

// Starts a copy of `size` bytes, of which the first `source_size` are read and the rest are zero.
#define WL_COPY_ASYNC(size, cache)                                                                 \
    __wl_declared("sm_80+") WL_DEVICE void                                                         \
    __nv_memcpy_async_shared_global_##size(void *to, const void *from, unsigned int source_size) { \
        asm volatile("cp.async." cache ".shared.global [%0], [%1], " #size ", %2;"                 \
                     :: "r"((unsigned int)__cvta_generic_to_shared(to)),                           \
                        "l"(__cvta_generic_to_global(from)), "r"(source_size) : "memory");         \
    }
WL_COPY_ASYNC(4, "ca")
WL_COPY_ASYNC(8, "ca")
WL_COPY_ASYNC(16, "cg")
