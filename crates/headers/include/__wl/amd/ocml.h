// The half-precision part of AMD's math library. Clang declares it, and HIP's real headers call it.
#pragma once

typedef _Float16 __2f16 __attribute__((ext_vector_type(2)));
typedef short __2i16 __attribute__((ext_vector_type(2)));

#define WL_OCML(name)                                \
    __device__ _Float16 __ocml_##name##_f16(_Float16); \
    __device__ __2f16 __ocml_##name##_2f16(__2f16);
#define WL_OCML_TEST(name)                      \
    __device__ int __ocml_##name##_f16(_Float16); \
    __device__ __2i16 __ocml_##name##_2f16(__2f16);

extern "C" {
WL_OCML(ceil) WL_OCML(floor) WL_OCML(rint) WL_OCML(trunc) WL_OCML(fabs) WL_OCML(sqrt) WL_OCML(rsqrt) WL_OCML(sin)
WL_OCML(cos) WL_OCML(exp) WL_OCML(exp2) WL_OCML(exp10) WL_OCML(log) WL_OCML(log2) WL_OCML(log10)
WL_OCML_TEST(isinf) WL_OCML_TEST(isnan)
__device__ _Float16 __ocml_fma_f16(_Float16, _Float16, _Float16);
__device__ __2f16 __ocml_fma_2f16(__2f16, __2f16, __2f16);
__device__ _Float16 __ocml_fmin_f16(_Float16, _Float16);
__device__ _Float16 __ocml_fmax_f16(_Float16, _Float16);
__device__ _Float16 __ocml_cvtrtn_f16_f32(float);
__device__ _Float16 __ocml_cvtrtp_f16_f32(float);
__device__ _Float16 __ocml_cvtrtz_f16_f32(float);
__device__ float __ockl_fdot2(__2f16, __2f16, float, bool);
}
