// <hip/hip_bfloat16.h>, the type that came before __hip_bfloat16.
#pragma once
#include <__wl/hip/bfloat16_bits.h>

struct hip_bfloat16 {
    unsigned short data;
    enum truncate_t { truncate };

    hip_bfloat16() = default;
    WL_HOST_DEVICE explicit hip_bfloat16(float x) : data(__wl::bfloat_bits(x)) {}
    WL_HOST_DEVICE explicit hip_bfloat16(float x, truncate_t) : data(__wl::bfloat_bits(x, true)) {}
    WL_HOST_DEVICE operator float() const { return __wl::bfloat_value(data); }
    WL_HOST_DEVICE hip_bfloat16 &operator=(const float &x) { return *this = hip_bfloat16(x); }
    static WL_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x) { return hip_bfloat16(x); }
    static WL_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float x, truncate_t how) { return hip_bfloat16(x, how); }
};

#define WL_B hip_bfloat16
#define WL_OLDER_ARITHMETIC(op, assign)                                               \
    WL_HOST_DEVICE WL_B operator op(WL_B a, WL_B b) { return WL_B(float(a) op float(b)); } \
    WL_HOST_DEVICE WL_B &operator assign(WL_B &a, WL_B b) { return a = a op b; }
#define WL_OLDER_RELATION(op) WL_HOST_DEVICE bool operator op(WL_B a, WL_B b) { return float(a) op float(b); }
#define WL_OLDER_STEP(op, assign)                                              \
    WL_HOST_DEVICE WL_B &operator op(WL_B &a) { return a assign WL_B(1.0f); }  \
    WL_HOST_DEVICE WL_B operator op(WL_B &a, int) { WL_B before = a; op a; return before; }
WL_OLDER_ARITHMETIC(+, +=) WL_OLDER_ARITHMETIC(-, -=) WL_OLDER_ARITHMETIC(*, *=) WL_OLDER_ARITHMETIC(/, /=)
WL_OLDER_RELATION(==) WL_OLDER_RELATION(!=) WL_OLDER_RELATION(<) WL_OLDER_RELATION(<=) WL_OLDER_RELATION(>)
WL_OLDER_RELATION(>=) WL_OLDER_STEP(++, +=) WL_OLDER_STEP(--, -=)
WL_HOST_DEVICE WL_B operator+(WL_B a) { return a; }
WL_HOST_DEVICE WL_B operator-(WL_B a) { a.data ^= 0x8000; return a; }
