// Complex numbers as float2 and double2.
#pragma once
#include <implicit/math_basic.h>
#include <implicit/vector_types.h>

#define CU_COMPLEX_H_

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

// Division and magnitude scale their operands first, so that the squares cannot overflow.
#define WL_COMPLEX(C, T, f)                                                                          \
    WL_HOST_DEVICE C make_##C(T real, T imaginary) { return C{real, imaginary}; }                    \
    WL_HOST_DEVICE T cuCreal##f(C z) { return z.x; }                                                 \
    WL_HOST_DEVICE T cuCimag##f(C z) { return z.y; }                                                 \
    WL_HOST_DEVICE C cuConj##f(C z) { return C{z.x, -z.y}; }                                         \
    WL_HOST_DEVICE C cuCadd##f(C a, C b) { return C{a.x + b.x, a.y + b.y}; }                         \
    WL_HOST_DEVICE C cuCsub##f(C a, C b) { return C{a.x - b.x, a.y - b.y}; }                         \
    WL_HOST_DEVICE C cuCmul##f(C a, C b) { return C{a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    WL_HOST_DEVICE C cuCfma##f(C a, C b, C c) {                                                      \
        return C{a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x};                          \
    }                                                                                                \
    WL_HOST_DEVICE C cuCdiv##f(C a, C b) {                                                           \
        T scale = 1 / (fabs(b.x) + fabs(b.y));                                                       \
        C unit = C{b.x * scale, b.y * scale};                                                        \
        C product = cuCmul##f(C{a.x * scale, a.y * scale}, cuConj##f(unit));                         \
        T inverse_norm = 1 / (unit.x * unit.x + unit.y * unit.y);                                    \
        return C{product.x * inverse_norm, product.y * inverse_norm};                                \
    }                                                                                                \
    WL_HOST_DEVICE T cuCabs##f(C z) {                                                                \
        T large = fmax(fabs(z.x), fabs(z.y)), small = fmin(fabs(z.x), fabs(z.y));                    \
        if (large == 0 || !isfinite(z.x) || !isfinite(z.y)) return fabs(z.x) + fabs(z.y);            \
        T ratio = small / large;                                                                     \
        return large * sqrt(1 + ratio * ratio);                                                      \
    }
WL_COMPLEX(cuFloatComplex, float, f)
WL_COMPLEX(cuDoubleComplex, double, )

WL_HOST_DEVICE cuComplex make_cuComplex(float real, float imaginary) { return cuComplex{real, imaginary}; }
WL_HOST_DEVICE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return cuDoubleComplex{z.x, z.y}; }
WL_HOST_DEVICE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) {
    return cuFloatComplex{(float)z.x, (float)z.y};
}
