// Surface objects. The x coordinate counts bytes.
#pragma once
#include <__wl/channels.h>

namespace __wl {
// Picks the overload for a texel's layout.
template <int ChannelBytes, int Channels> struct texel_format {};
template <class T> using format_of = texel_format<sizeof(channel<T>), channel_count<T>>;
}

#define WL_TYPES_1(Register) Register
#define WL_TYPES_2(Register) Register, Register
#define WL_TYPES_4(Register) Register, Register, Register, Register
#define WL_VALUES_1 value
#define WL_VALUES_2 value.x, value.y
#define WL_VALUES_4 value.x, value.y, value.z, value.w

#define WL_SURFACE_INTRINSICS(mode, name, form, count, Register, Registers, parameters) \
    __device__ Registers suld_##name##_##mode(cudaSurfaceObject_t, WL_UNWRAP parameters) \
        __asm("llvm.nvvm.suld." form "." #mode); \
    __device__ void sust_##name##_##mode(cudaSurfaceObject_t, WL_UNWRAP parameters, WL_TYPES_##count(Register)) \
        __asm("llvm.nvvm.sust.b." form "." #mode);

#define WL_BY_MODE(name, ...) \
    if (mode == cudaBoundaryModeZero) return name##_zero(surface, __VA_ARGS__); \
    if (mode == cudaBoundaryModeClamp) return name##_clamp(surface, __VA_ARGS__); \
    return name##_trap(surface, __VA_ARGS__);

// One geometry and one format: the intrinsics of the three boundary modes, and the choice between them.
#define WL_SURFACE_FORMAT(type, bytes, count, Register, Registers, geometry, form, parameters, operands) \
    WL_SURFACE_INTRINSICS(zero, geometry##_##type, form "." #type, count, Register, Registers, parameters) \
    WL_SURFACE_INTRINSICS(clamp, geometry##_##type, form "." #type, count, Register, Registers, parameters) \
    WL_SURFACE_INTRINSICS(trap, geometry##_##type, form "." #type, count, Register, Registers, parameters) \
    WL_DEVICE Registers read_##geometry(texel_format<bytes, count>, cudaSurfaceObject_t surface, \
                                        cudaSurfaceBoundaryMode mode, WL_UNWRAP parameters) { \
        WL_BY_MODE(suld_##geometry##_##type, WL_UNWRAP operands) \
    } \
    template <class T> \
    WL_DEVICE void write_##geometry(texel_format<bytes, count>, T texel, cudaSurfaceObject_t surface, \
                                    cudaSurfaceBoundaryMode mode, WL_UNWRAP parameters) { \
        Registers value = convert_channels<Registers>(texel); \
        WL_BY_MODE(sust_##geometry##_##type, WL_UNWRAP operands, WL_VALUES_##count) \
    }

// Bytes travel in 16-bit registers.
#define WL_SURFACE_GEOMETRY(...) \
    WL_SURFACE_FORMAT(i8, 1, 1, short, short, __VA_ARGS__) \
    WL_SURFACE_FORMAT(i16, 2, 1, short, short, __VA_ARGS__) \
    WL_SURFACE_FORMAT(i32, 4, 1, int, int, __VA_ARGS__) \
    WL_SURFACE_FORMAT(i64, 8, 1, long long, long long, __VA_ARGS__) \
    WL_SURFACE_FORMAT(v2i8, 1, 2, short, short2, __VA_ARGS__) \
    WL_SURFACE_FORMAT(v2i16, 2, 2, short, short2, __VA_ARGS__) \
    WL_SURFACE_FORMAT(v2i32, 4, 2, int, int2, __VA_ARGS__) \
    WL_SURFACE_FORMAT(v2i64, 8, 2, long long, longlong2, __VA_ARGS__) \
    WL_SURFACE_FORMAT(v4i8, 1, 4, short, short4, __VA_ARGS__) \
    WL_SURFACE_FORMAT(v4i16, 2, 4, short, short4, __VA_ARGS__) \
    WL_SURFACE_FORMAT(v4i32, 4, 4, int, int4, __VA_ARGS__)

namespace __wl {
WL_SURFACE_GEOMETRY(1d, "1d", (int x), (x))
WL_SURFACE_GEOMETRY(2d, "2d", (int x, int y), (x, y))
WL_SURFACE_GEOMETRY(3d, "3d", (int x, int y, int z), (x, y, z))
WL_SURFACE_GEOMETRY(a1d, "1d.array", (int x, int layer), (layer, x))
WL_SURFACE_GEOMETRY(a2d, "2d.array", (int x, int y, int layer), (layer, x, y))
}

#define WL_SURFACE(name, geometry, parameters, arguments) \
    template <class T> \
    WL_DEVICE T name##read(cudaSurfaceObject_t surface, WL_UNWRAP parameters, cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        return __wl::convert_channels<T>(__wl::read_##geometry(__wl::format_of<T>(), surface, mode, WL_UNWRAP arguments)); \
    } \
    template <class T> \
    WL_DEVICE void name##read(T *texel, cudaSurfaceObject_t surface, WL_UNWRAP parameters, \
                              cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        *texel = name##read<T>(surface, WL_UNWRAP arguments, mode); \
    } \
    template <class T> \
    WL_DEVICE void name##write(T texel, cudaSurfaceObject_t surface, WL_UNWRAP parameters, \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) { \
        __wl::write_##geometry(__wl::format_of<T>(), texel, surface, mode, WL_UNWRAP arguments); \
    }

WL_SURFACE(surf1D, 1d, (int x), (x))
WL_SURFACE(surf2D, 2d, (int x, int y), (x, y))
WL_SURFACE(surf3D, 3d, (int x, int y, int z), (x, y, z))
WL_SURFACE(surf1DLayered, a1d, (int x, int layer), (x, layer))
WL_SURFACE(surf2DLayered, a2d, (int x, int y, int layer), (x, y, layer))
// The faces of a cube are layers.
WL_SURFACE(surfCubemap, a2d, (int x, int y, int face), (x, y, face))
WL_SURFACE(surfCubemapLayered, a2d, (int x, int y, int layer_and_face), (x, y, layer_and_face))
