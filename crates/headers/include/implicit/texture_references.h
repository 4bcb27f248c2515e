// Texture and surface references, which CUDA 12 removed. They are checked, but not compiled.
#pragma once
#include <__wl/channels.h>
#include <implicit/runtime.h>

#define WL_BEFORE_12 __wl_declared("!cuda12.0+")

// Device code may name a global variable of a class with this attribute.
#define WL_REFERENCE WL_BEFORE_12 __attribute__((wl_device_reference))

template <class T, int Geometry = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
struct WL_REFERENCE texture : textureReference {
    texture(int normalized = 0, cudaTextureFilterMode = cudaFilterModePoint, cudaTextureAddressMode = cudaAddressModeClamp);
    texture(int normalized, cudaTextureFilterMode, cudaTextureAddressMode, cudaChannelFormatDesc);
};

template <class T, int Geometry = 1> struct WL_REFERENCE surface : surfaceReference {
    surface();
    surface(cudaChannelFormatDesc);
};

namespace __wl {
template <class Channel, int Count> struct texel_of { typedef Channel type; };
template <> struct texel_of<float, 1> { typedef float1 type; };
template <> struct texel_of<float, 2> { typedef float2 type; };
#define WL_FOUR_CHANNELS(Channel, Texel) template <> struct texel_of<Channel, 4> { typedef Texel type; };
WL_FOUR_CHANNELS(float, float4)
WL_FOUR_CHANNELS(char, char4)
WL_FOUR_CHANNELS(signed char, char4)
WL_FOUR_CHANNELS(unsigned char, uchar4)
WL_FOUR_CHANNELS(short, short4)
WL_FOUR_CHANNELS(unsigned short, ushort4)
WL_FOUR_CHANNELS(int, int4)
WL_FOUR_CHANNELS(unsigned, uint4)

// What a fetch gives: the texel as it is stored, or with floats for channels.
template <class T, cudaTextureReadMode Mode> struct fetched { typedef T type; };
template <class T> struct fetched<T, cudaReadModeNormalizedFloat> : texel_of<float, __is_class(T) ? channel_count<T> : 0> {};
template <class T, cudaTextureReadMode Mode> using gathered = typename texel_of<channel<typename fetched<T, Mode>::type>, 4>::type;
}  // namespace __wl

#define WL_FETCH_BY_REFERENCE(name, geometry, ...) \
    template <class T, cudaTextureReadMode Mode>   \
    WL_BEFORE_12 __device__ typename __wl::fetched<T, Mode>::type name(texture<T, geometry, Mode>, __VA_ARGS__);
#define WL_FETCHES_BY_REFERENCE(name, geometry, ...)   \
    WL_FETCH_BY_REFERENCE(name, geometry, __VA_ARGS__) \
    WL_FETCH_BY_REFERENCE(name##Lod, geometry, __VA_ARGS__, float level)
#define WL_WITH_GRADIENTS(name, geometry, Gradient, ...) \
    WL_FETCHES_BY_REFERENCE(name, geometry, __VA_ARGS__) \
    WL_FETCH_BY_REFERENCE(name##Grad, geometry, __VA_ARGS__, Gradient dx, Gradient dy)

WL_FETCH_BY_REFERENCE(tex1Dfetch, cudaTextureType1D, int x)
WL_WITH_GRADIENTS(tex1D, cudaTextureType1D, float, float x)
WL_WITH_GRADIENTS(tex2D, cudaTextureType2D, float2, float x, float y)
WL_WITH_GRADIENTS(tex3D, cudaTextureType3D, float4, float x, float y, float z)
WL_WITH_GRADIENTS(tex1DLayered, cudaTextureType1DLayered, float, float x, int layer)
WL_WITH_GRADIENTS(tex2DLayered, cudaTextureType2DLayered, float2, float x, float y, int layer)
WL_WITH_GRADIENTS(texCubemap, cudaTextureTypeCubemap, float4, float x, float y, float z)
WL_WITH_GRADIENTS(texCubemapLayered, cudaTextureTypeCubemapLayered, float4, float x, float y, float z, int layer)

template <class T, cudaTextureReadMode Mode>
WL_BEFORE_12 __device__ __wl::gathered<T, Mode> tex2Dgather(texture<T, cudaTextureType2D, Mode>, float x, float y, int channel = 0);

#define WL_BOUNDARY cudaSurfaceBoundaryMode = cudaBoundaryModeTrap
#define WL_SURFACE_BY_REFERENCE(shape, ...)                                                                                            \
    template <class T> WL_BEFORE_12 __device__ T surf##shape##read(surface<void, cudaSurfaceType##shape>, __VA_ARGS__, WL_BOUNDARY); \
    WL_SURFACE_ACCESS(surf##shape##read, T *, shape, __VA_ARGS__)                                                                      \
    WL_SURFACE_ACCESS(surf##shape##read, T *, shape, __VA_ARGS__, int size)                                                            \
    WL_SURFACE_ACCESS(surf##shape##write, T, shape, __VA_ARGS__)                                                                       \
    WL_SURFACE_ACCESS(surf##shape##write, T, shape, __VA_ARGS__, int size)
#define WL_SURFACE_ACCESS(name, Texel, shape, ...) \
    template <class T> WL_BEFORE_12 __device__ void name(Texel, surface<void, cudaSurfaceType##shape>, __VA_ARGS__, WL_BOUNDARY);

WL_SURFACE_BY_REFERENCE(1D, int x)
WL_SURFACE_BY_REFERENCE(2D, int x, int y)
WL_SURFACE_BY_REFERENCE(3D, int x, int y, int z)
WL_SURFACE_BY_REFERENCE(1DLayered, int x, int layer)
WL_SURFACE_BY_REFERENCE(2DLayered, int x, int y, int layer)
WL_SURFACE_BY_REFERENCE(Cubemap, int x, int y, int face)
WL_SURFACE_BY_REFERENCE(CubemapLayered, int x, int y, int layer_and_face)
