// The device heap, which the driver provides.
#pragma once
#include <__wl/macros.h>
#include <__wl/size_types.h>

WL_HD void *malloc(size_t size) __asm("malloc");
WL_HD void free(void *block) __asm("free");
