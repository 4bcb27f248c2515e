// What `assert` expands to, with and without NDEBUG.
#pragma once
#include <__wl/macros.h>
#include <__wl/size_types.h>

WL_HD void __assertfail(const char *message, const char *file, unsigned line, const char *function, size_t char_size)
    __asm("__assertfail");

static inline WL_HD void __assert_fail(const char *message, const char *file, unsigned line, const char *function) {
    if (__wl_target("nvidia"))
        __assertfail(message, file, line, function, sizeof(char));
    else
        __builtin_trap();
}

#define __WL_ASSERT_OFF(...) ((void)0)
#define __WL_ASSERT_ON(...) \
    ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
