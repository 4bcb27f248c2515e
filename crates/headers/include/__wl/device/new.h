// Placement new, and `new` and `delete` on the device heap.
#pragma once
#include <__wl/macros.h>
#include <__wl/size_types.h>
#include <__wl/device/heap.h>

WL_HD inline void *operator new(size_t, void *place) noexcept { return place; }
WL_HD inline void *operator new[](size_t, void *place) noexcept { return place; }
WL_HD inline void *operator new(size_t size) { return malloc(size); }
WL_HD inline void *operator new[](size_t size) { return malloc(size); }
WL_HD inline void operator delete(void *block) noexcept { free(block); }
WL_HD inline void operator delete[](void *block) noexcept { free(block); }

// What `new[]` and `delete[]` become. Objects with a destructor have their number stored just before them.
template <class T> WL_HD constexpr size_t __wl_count_room(const T *) {
    return alignof(T) > sizeof(size_t) ? alignof(T) : sizeof(size_t);
}
template <class T> WL_HD void *__wl_allocate_counted(const T *type, size_t bytes) {
    char *first = (char *)malloc(bytes + __wl_count_room(type)) + __wl_count_room(type);
    ((size_t *)first)[-1] = bytes / sizeof(T);
    return first;
}
template <class T> WL_HD void __wl_delete_counted(const T *first) {
    for (size_t left = ((const size_t *)first)[-1]; left > 0; --left) first[left - 1].T::~T();
    free((char *)first - __wl_count_room(first));
}
template <class T> WL_HD T *__wl_default_initialize_each(T *first, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(T); ++i) new ((void *)(first + i)) T;
    return first;
}
template <class T> WL_HD T *__wl_value_initialize_each(T *first, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(T); ++i) new ((void *)(first + i)) T();
    return first;
}
