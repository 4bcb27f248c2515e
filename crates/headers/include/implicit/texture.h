// Texture objects. Each function has two forms: one returns the texel, the other stores it through a pointer.
#pragma once
#include <__wl/channels.h>

// Runs `fetch(suffix, ...)` for the register type that T's channels need. Plain char counts as signed.
#define WL_BY_CHANNEL_TYPE(fetch, ...) \
    static_assert(sizeof(__wl::channel<T>) <= 4, "a texture's channels have at most 32 bits"); \
    if constexpr (__is_same(__wl::channel<T>, float)) { fetch(f32, float4, "=f", __VA_ARGS__) } \
    else if constexpr (std::is_signed<__wl::channel<T>>::value) { fetch(s32, int4, "=r", __VA_ARGS__) } \
    else { fetch(u32, uint4, "=r", __VA_ARGS__) }

#define WL_TEXEL_INTRINSICS(name, form, coordinate, types) \
    namespace __wl { \
    __device__ float4 name##_f32(cudaTextureObject_t, WL_UNWRAP types) __asm("llvm.nvvm." form ".v4f32." coordinate); \
    __device__ int4 name##_s32(cudaTextureObject_t, WL_UNWRAP types) __asm("llvm.nvvm." form ".v4s32." coordinate); \
    __device__ uint4 name##_u32(cudaTextureObject_t, WL_UNWRAP types) __asm("llvm.nvvm." form ".v4u32." coordinate); \
    }
#define WL_CALL_INTRINSIC(suffix, Registers, constraint, name, operands) \
    return __wl::convert_channels<T>(__wl::name##_##suffix(texture, WL_UNWRAP operands));

#define WL_THROUGH_POINTER(attribute, name, parameters, arguments) \
    template <class T> attribute WL_DEVICE void name(T *texel, cudaTextureObject_t texture, WL_UNWRAP parameters) { \
        *texel = name<T>(texture, WL_UNWRAP arguments); \
    }

// A function with its parameters and their names, then its intrinsic with its operands' types and values.
#define WL_TEXTURE(name, parameters, arguments, form, coordinate, types, operands) \
    WL_TEXEL_INTRINSICS(name, "tex.unified." form, coordinate, types) \
    template <class T> WL_DEVICE T name(cudaTextureObject_t texture, WL_UNWRAP parameters) { \
        WL_BY_CHANNEL_TYPE(WL_CALL_INTRINSIC, name, operands) \
    } \
    WL_THROUGH_POINTER(, name, parameters, arguments)

#define WL_FLOATS_1 float
#define WL_FLOATS_2 float, float
#define WL_FLOATS_3 float, float, float
#define WL_GRADIENTS_1 dx, dy
#define WL_GRADIENTS_2 dx.x, dx.y, dy.x, dy.y
#define WL_GRADIENTS_3 dx.x, dx.y, dx.z, dy.x, dy.y, dy.z

// The plain, Lod and Grad functions of a geometry. The intrinsics take the layer first.
#define WL_GEOMETRY(name, form, rank, Gradient, parameters, arguments, types, operands) \
    WL_TEXTURE(name, parameters, arguments, form, "f32", types, operands) \
    WL_TEXTURE(name##Lod, (WL_UNWRAP parameters, float level), (WL_UNWRAP arguments, level), form ".level", "f32", \
               (WL_UNWRAP types, float), (WL_UNWRAP operands, level)) \
    WL_TEXTURE(name##Grad, (WL_UNWRAP parameters, Gradient dx, Gradient dy), (WL_UNWRAP arguments, dx, dy), form ".grad", \
               "f32", (WL_UNWRAP types, WL_FLOATS_##rank, WL_FLOATS_##rank), (WL_UNWRAP operands, WL_GRADIENTS_##rank))
#define WL_FLAT(name, form, rank, Gradient, parameters, arguments) \
    WL_GEOMETRY(name, form, rank, Gradient, parameters, arguments, (WL_FLOATS_##rank), arguments)
#define WL_FLAT_AND_LAYERED(name, form, rank, Gradient, parameters, arguments) \
    WL_FLAT(name, form, rank, Gradient, parameters, arguments) \
    WL_GEOMETRY(name##Layered, form ".array", rank, Gradient, (WL_UNWRAP parameters, int layer), (WL_UNWRAP arguments, layer), \
                (int, WL_FLOATS_##rank), (layer, WL_UNWRAP arguments))

WL_TEXTURE(tex1Dfetch, (int x), (x), "1d", "s32", (int), (x))
WL_FLAT_AND_LAYERED(tex1D, "1d", 1, float, (float x), (x))
WL_FLAT_AND_LAYERED(tex2D, "2d", 2, float2, (float x, float y), (x, y))
WL_FLAT_AND_LAYERED(texCubemap, "cube", 3, float4, (float x, float y, float z), (x, y, z))
WL_FLAT(tex3D, "3d", 3, float4, (float x, float y, float z), (x, y, z))

// Gathers take one channel from each of the four texels around a point.
WL_TEXEL_INTRINSICS(gather_r, "tld4.unified.r.2d", "f32", (float, float))
WL_TEXEL_INTRINSICS(gather_g, "tld4.unified.g.2d", "f32", (float, float))
WL_TEXEL_INTRINSICS(gather_b, "tld4.unified.b.2d", "f32", (float, float))
WL_TEXEL_INTRINSICS(gather_a, "tld4.unified.a.2d", "f32", (float, float))

template <class T> WL_DEVICE T tex2Dgather(cudaTextureObject_t texture, float x, float y, int channel = 0) {
    if (channel == 1) { WL_BY_CHANNEL_TYPE(WL_CALL_INTRINSIC, gather_g, (x, y)) }
    if (channel == 2) { WL_BY_CHANNEL_TYPE(WL_CALL_INTRINSIC, gather_b, (x, y)) }
    if (channel == 3) { WL_BY_CHANNEL_TYPE(WL_CALL_INTRINSIC, gather_a, (x, y)) }
    WL_BY_CHANNEL_TYPE(WL_CALL_INTRINSIC, gather_r, (x, y))
}
WL_THROUGH_POINTER(, tex2Dgather, (float x, float y, int channel = 0), (x, y, channel))

// The sparse forms also say whether the texel is in memory. LLVM has no intrinsics for them.
// In `address`, %5 is the texture and the inputs follow.
#define WL_SPARSE_FETCH(suffix, Registers, constraint, opcode, address, inputs) \
    Registers texel; \
    unsigned present; \
    asm volatile("{ .reg .pred resident; " opcode ".v4." #suffix ".f32 {%0, %1, %2, %3}|resident, " address "; " \
                 "selp.u32 %4, 1, 0, resident; }" \
                 : constraint(texel.x), constraint(texel.y), constraint(texel.z), constraint(texel.w), "=r"(present) \
                 : "l"(texture), WL_UNWRAP inputs); \
    *resident = present != 0; \
    return __wl::convert_channels<T>(texel);

#define WL_SPARSE_DECLARED __wl_declared("sm_60+")
#define WL_SPARSE(name, parameters, arguments, opcode, address, inputs) \
    template <class T> WL_SPARSE_DECLARED WL_DEVICE T name(cudaTextureObject_t texture, WL_UNWRAP parameters, bool *resident) { \
        WL_BY_CHANNEL_TYPE(WL_SPARSE_FETCH, opcode, address, inputs) \
    } \
    WL_THROUGH_POINTER(WL_SPARSE_DECLARED, name, (WL_UNWRAP parameters, bool *resident), (WL_UNWRAP arguments, resident))

#define WL_AT_2D "[%5, {%6, %7}]"
#define WL_AT_3D "[%5, {%6, %7, %8, %8}]"
WL_SPARSE(tex2D, (float x, float y), (x, y), "tex.2d", WL_AT_2D, ("f"(x), "f"(y)))
WL_SPARSE(tex2DLod, (float x, float y, float level), (x, y, level), "tex.level.2d", WL_AT_2D ", %8", ("f"(x), "f"(y), "f"(level)))
WL_SPARSE(tex2DGrad, (float x, float y, float2 dx, float2 dy), (x, y, dx, dy), "tex.grad.2d",
          WL_AT_2D ", {%8, %9}, {%10, %11}", ("f"(x), "f"(y), "f"(dx.x), "f"(dx.y), "f"(dy.x), "f"(dy.y)))
WL_SPARSE(tex2DLayered, (float x, float y, int layer), (x, y, layer), "tex.a2d", WL_AT_3D, ("r"(layer), "f"(x), "f"(y)))
WL_SPARSE(tex2DLayeredLod, (float x, float y, int layer, float level), (x, y, layer, level), "tex.level.a2d",
          WL_AT_3D ", %9", ("r"(layer), "f"(x), "f"(y), "f"(level)))
WL_SPARSE(tex2DLayeredGrad, (float x, float y, int layer, float2 dx, float2 dy), (x, y, layer, dx, dy), "tex.grad.a2d",
          WL_AT_3D ", {%9, %10}, {%11, %12}", ("r"(layer), "f"(x), "f"(y), "f"(dx.x), "f"(dx.y), "f"(dy.x), "f"(dy.y)))
WL_SPARSE(tex3D, (float x, float y, float z), (x, y, z), "tex.3d", WL_AT_3D, ("f"(x), "f"(y), "f"(z)))
WL_SPARSE(tex3DLod, (float x, float y, float z, float level), (x, y, z, level), "tex.level.3d", WL_AT_3D ", %9",
          ("f"(x), "f"(y), "f"(z), "f"(level)))
WL_SPARSE(tex3DGrad, (float x, float y, float z, float4 dx, float4 dy), (x, y, z, dx, dy), "tex.grad.3d",
          WL_AT_3D ", {%9, %10, %11, %11}, {%12, %13, %14, %14}",
          ("f"(x), "f"(y), "f"(z), "f"(dx.x), "f"(dx.y), "f"(dx.z), "f"(dy.x), "f"(dy.y), "f"(dy.z)))

#define WL_SPARSE_GATHER(letter) WL_BY_CHANNEL_TYPE(WL_SPARSE_FETCH, "tld4." letter ".2d", WL_AT_2D, ("f"(x), "f"(y)))
template <class T>
WL_SPARSE_DECLARED WL_DEVICE T tex2Dgather(cudaTextureObject_t texture, float x, float y, bool *resident, int channel = 0) {
    if (channel == 1) { WL_SPARSE_GATHER("g") }
    if (channel == 2) { WL_SPARSE_GATHER("b") }
    if (channel == 3) { WL_SPARSE_GATHER("a") }
    WL_SPARSE_GATHER("r")
}
WL_THROUGH_POINTER(WL_SPARSE_DECLARED, tex2Dgather, (float x, float y, bool *resident, int channel = 0), (x, y, resident, channel))
