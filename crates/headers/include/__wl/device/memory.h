// What the device has of <string.h>.
#pragma once
#include <__wl/macros.h>
#include <__wl/size_types.h>

static inline WL_HD void *memcpy(void *to, const void *from, size_t size) {
    __builtin_memcpy(to, from, size);
    return to;
}

static inline WL_HD void *memset(void *to, int byte, size_t size) {
    __builtin_memset(to, byte, size);
    return to;
}
