// Reading texture objects, and reading and writing surfaces. `compile` has none of them.
#pragma once
#include <__wl/hip/vector_types.h>

typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;
enum hipSurfaceBoundaryMode { hipBoundaryModeZero, hipBoundaryModeTrap, hipBoundaryModeClamp };

namespace __wl {
template <class T> struct texel {
    static constexpr bool valid = __is_same(T, char) || __is_same(T, unsigned char) || __is_same(T, short) ||
                                  __is_same(T, unsigned short) || __is_same(T, int) || __is_same(T, unsigned) ||
                                  __is_same(T, float);
};
template <class T, unsigned Rank> struct texel<HIP_vector_type<T, Rank>> {
    static constexpr bool valid = texel<T>::valid && Rank != 3;
};
}  // namespace __wl

#define WL_IMAGE \
    template <class T, typename __wl::only_if<__wl::texel<T>::valid, int>::type = 0> __wl_declared("image-insts") __device__

#define WL_HIP_FETCH(name, ...)                       \
    WL_IMAGE T name(hipTextureObject_t, __VA_ARGS__); \
    WL_IMAGE void name(T *, hipTextureObject_t, __VA_ARGS__);
#define WL_HIP_TEXTURE(shape, Slope, ...)                 \
    WL_HIP_FETCH(tex##shape, __VA_ARGS__)                 \
    WL_HIP_FETCH(tex##shape##Lod, __VA_ARGS__, float level) \
    WL_HIP_FETCH(tex##shape##Grad, __VA_ARGS__, Slope along_x, Slope along_y)
WL_HIP_TEXTURE(1D, float, float x)
WL_HIP_TEXTURE(2D, float2, float x, float y)
WL_HIP_TEXTURE(3D, float4, float x, float y, float z)
WL_HIP_TEXTURE(Cubemap, float4, float x, float y, float z)
WL_HIP_TEXTURE(1DLayered, float, float x, int layer)
WL_HIP_TEXTURE(2DLayered, float2, float x, float y, int layer)
WL_HIP_TEXTURE(CubemapLayered, float4, float x, float y, float z, int layer)
WL_HIP_FETCH(tex1Dfetch, int x)
// HIP declares the form with a pointer too, but no call of it builds.
WL_IMAGE T tex2Dgather(hipTextureObject_t, float x, float y, int channel = 0);

#define WL_HIP_SURFACE(shape, Written, ...)                                \
    WL_IMAGE void surf##shape##read(T *, hipSurfaceObject_t, __VA_ARGS__); \
    WL_IMAGE void surf##shape##write(Written, hipSurfaceObject_t, __VA_ARGS__);
WL_HIP_SURFACE(1D, T, int x)
WL_HIP_SURFACE(2D, T, int x, int y)
WL_HIP_SURFACE(3D, T, int x, int y, int z)
WL_HIP_SURFACE(Cubemap, T, int x, int y, int face)
WL_HIP_SURFACE(1DLayered, T, int x, int layer)
WL_HIP_SURFACE(2DLayered, T, int x, int y, int layer)
WL_HIP_SURFACE(CubemapLayered, T *, int x, int y, int face, int layer)
WL_IMAGE void surf1Dread(T *, hipSurfaceObject_t, int x, int boundary_mode);
