// The conversions that lose nothing, which CUDA and HIP declare alike.
#pragma once
#include <__wl/api.h>

#define WL_REINTERPRET(name, To, From) WL_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
WL_REINTERPRET(__float_as_int, int, float)
WL_REINTERPRET(__float_as_uint, unsigned int, float)
WL_REINTERPRET(__int_as_float, float, int)
WL_REINTERPRET(__uint_as_float, float, unsigned int)
WL_REINTERPRET(__double_as_longlong, long long, double)
WL_REINTERPRET(__longlong_as_double, double, long long)

WL_DEVICE double __int2double_rn(int x) { return x; }
WL_DEVICE double __uint2double_rn(unsigned int x) { return x; }
