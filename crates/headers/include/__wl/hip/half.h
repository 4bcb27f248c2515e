// <hip/hip_fp16.h> on AMD, where __half wraps the compiler's _Float16.
#pragma once
#include <__wl/hip/conversions.h>
#include <__wl/hip/float16.h>
#include <__wl/hip/wave.h>

#define WL_ONE __half
#define WL_TWO __half2
#define WL_WIDEN __half2float
#define WL_NARROW __float2half
#define WL_CONVERTS __wl_unless("__HIP_NO_HALF_CONVERSIONS__")
#define WL_FRIEND __wl_unless("__HIP_NO_HALF_OPERATORS__") friend
#define WL_NUMBER class T, typename __wl::only_if<std::is_arithmetic<T>::value || __is_same(T, _Float16), int>::type = 0

typedef _Float16 _Float16_2 __attribute__((ext_vector_type(2)));
struct __half_raw {
    union { _Float16 data; unsigned short x; };
};
struct __half2_raw {
    union { struct { __half_raw x, y; }; _Float16_2 data; };
};

struct __half {
protected:
    _Float16 data;

public:
    __half() = default;
    WL_HOST_DEVICE __half(const __half_raw &raw) : data(raw.data) {}
        WL_CONVERTS WL_HOST_DEVICE __half(_Float16 x) : data(x) {}
    template <WL_NUMBER> WL_CONVERTS WL_HOST_DEVICE __half(T x) : data((_Float16)x) {}
    WL_HOST_DEVICE __half &operator=(const __half_raw &raw) { data = raw.data; return *this; }
    WL_HOST_DEVICE volatile __half &operator=(const __half_raw &raw) volatile { data = raw.data; return *this; }
    template <WL_NUMBER> WL_CONVERTS WL_HOST_DEVICE __half &operator=(T x) { data = (_Float16)x; return *this; }
    WL_HOST_DEVICE operator __half_raw() const { return __half_raw{data}; }
    WL_HOST_DEVICE operator __half_raw() const volatile { return __half_raw{data}; }
    template <WL_NUMBER> WL_CONVERTS WL_HOST_DEVICE operator T() const { return data; }
    WL_HIP_OPERATORS(WL_FRIEND, __half, , __h, __hdiv, __float2half(1))
};

struct __half2 {
    union { struct { __half x, y; }; _Float16_2 data; };

    __half2() = default;
    WL_HOST_DEVICE __half2(const __half2_raw &raw) : data(raw.data) {}
    WL_HOST_DEVICE __half2(_Float16_2 both) : data(both) {}
    WL_HOST_DEVICE __half2(const __half &low, const __half &high) { x = low, y = high; }
    WL_HOST_DEVICE operator _Float16_2() const { return data; }
    WL_HOST_DEVICE operator __half2_raw() const { return __builtin_bit_cast(__half2_raw, data); }
    WL_HIP_OPERATORS(WL_FRIEND, __half2, 2, __hb, __h2div, __float2half2_rn(1))
};
typedef __half half;
typedef __half2 half2;

WL_HOST_DEVICE float __half2float(__half a) { return __builtin_bit_cast(_Float16, a); }
WL_HOST_DEVICE __half __float2half(float a) { return __builtin_bit_cast(__half, (_Float16)a); }
WL_HOST_DEVICE __half2 __float2half2_rn(float a) { return __half2half2(__float2half(a)); }
WL_HOST_DEVICE __half2 __floats2half2_rn(float a, float b) { return __half2(__float2half(a), __float2half(b)); }
WL_HOST_DEVICE __half2 make_half2(__half a, __half b) { return __half2(a, b); }
WL_HIP_PACKING(half)
WL_HIP_FLOAT16_FUNCTIONS

#define WL_HALF_TO(mode, whole, name, T) \
    WL_DEVICE T __half2##name##_##mode(__half a) { return (T)__builtin_##whole##f(__half2float(a)); }
#define WL_HALF_FROM(name, T)                                                  \
    WL_HOST_DEVICE __half __##name##2half_rn(T a) { return __float2half(a); }  \
    __device__ __half __##name##2half_rz(T a);                                 \
    __device__ __half __##name##2half_rd(T a);                                 \
    __device__ __half __##name##2half_ru(T a);
#define WL_HALF_AND_INTEGER(name, T) WL_EACH_HIP_ROUNDING(WL_HALF_TO, name, T) WL_HALF_FROM(name, T)
WL_HALF_FROM(float, float)
WL_HALF_AND_INTEGER(short, short)
WL_HALF_AND_INTEGER(ushort, unsigned short)
WL_HALF_AND_INTEGER(int, int)
WL_HALF_AND_INTEGER(uint, unsigned int)
WL_HALF_AND_INTEGER(ll, long long)
WL_HALF_AND_INTEGER(ull, unsigned long long)

WL_HIP_BINARY(__hadd_sat, __hadd2_sat, __saturatef(x + y))
WL_HIP_BINARY(__hsub_sat, __hsub2_sat, __saturatef(x - y))
WL_HIP_BINARY(__hmul_sat, __hmul2_sat, __saturatef(x * y))
WL_HIP_FUSED(__hfma_sat, __hfma2_sat, __saturatef)
WL_HIP_SCALAR(__hmax_nan, x != x || x > y ? x : y)
WL_HIP_SCALAR(__hmin_nan, x != x || x < y ? x : y)
WL_HIP_TRUTHS(equ) WL_HIP_TRUTHS(neu) WL_HIP_TRUTHS(ltu) WL_HIP_TRUTHS(leu) WL_HIP_TRUTHS(gtu) WL_HIP_TRUTHS(geu)
WL_HOST_DEVICE bool __hisinf(__half a) { return isinf(__half2float(a)); }
WL_HOST_DEVICE __half2 __hisinf2(__half2 a) { return __floats2half2_rn(__hisinf(a.x), __hisinf(a.y)); }

#define WL_HALF_LOADS(T)                                        \
    WL_DEVICE T __ldca(const T *address) { return *address; }   \
    WL_DEVICE T __ldcg(const T *address) { return *address; }   \
    WL_DEVICE T __ldcs(const T *address) { return *address; }
WL_HALF_LOADS(__half)
WL_HALF_LOADS(__half2)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, __half)
WL_EACH_HIP_SHUFFLE(WL_HIP_SHUFFLE, __half2)

#undef WL_ONE
#undef WL_TWO
#undef WL_WIDEN
#undef WL_NARROW
