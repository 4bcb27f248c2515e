// CUDA has memcpy and memset on the device. The rest is host code there, and device code in a C unit.
#pragma once
#include <__wl/device/memory.h>
#include <__wl/macros.h>
#include <__wl/size_types.h>

static inline void *memmove(void *to, const void *from, size_t size) {
    __builtin_memmove(to, from, size);
    return to;
}

static inline int memcmp(const void *left, const void *right, size_t size) {
    const unsigned char *a = (const unsigned char *)left, *b = (const unsigned char *)right;
    for (size_t i = 0; i < size; ++i)
        if (a[i] != b[i]) return a[i] - b[i];
    return 0;
}

static inline size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) ++length;
    return length;
}

static inline int strncmp(const char *a, const char *b, size_t limit) {
    for (size_t i = 0; i < limit; ++i)
        if (a[i] != b[i] || !a[i]) return (unsigned char)a[i] - (unsigned char)b[i];
    return 0;
}

static inline int strcmp(const char *a, const char *b) { return strncmp(a, b, ~(size_t)0); }

static inline char *strcpy(char *to, const char *from) { return (char *)memcpy(to, from, strlen(from) + 1); }
