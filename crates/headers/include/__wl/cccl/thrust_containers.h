// Thrust's containers, as far as a launcher's template arguments are deduced from them.
#pragma once
#include <cstddef>
#include <thrust/version.h>

#define WL_THRUST_VECTOR(name, pointer_template)                        \
    template <class T, class Allocator = void> class name {             \
        T *first, *last, *limit;                                        \
                                                                        \
    public:                                                             \
        using value_type = T;                                           \
        template <class... Arguments> name(const Arguments &...);       \
        ~name();                                                        \
        size_t size() const;                                            \
        pointer_template<T> data();                                     \
        pointer_template<const T> data() const;                         \
    };
#define WL_THRUST_POINTER(name)                                         \
    template <class T> class name {                                     \
        T *address;                                                     \
                                                                        \
    public:                                                             \
        WL_HD T *get() const { return address; }                        \
    };                                                                  \
    template <class T> WL_HD T *raw_pointer_cast(name<T> pointer) { return pointer.get(); }

namespace __wl {
template <class T> using plain_pointer = T *;
}

namespace thrust {
WL_THRUST_POINTER(device_ptr)
WL_THRUST_POINTER(universal_ptr)
template <class T> WL_HD T *raw_pointer_cast(T *pointer) { return pointer; }

WL_THRUST_VECTOR(host_vector, __wl::plain_pointer)
WL_THRUST_VECTOR(device_vector, device_ptr)
WL_THRUST_VECTOR(universal_vector, universal_ptr)
}
