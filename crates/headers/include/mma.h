// nvcuda::wmma: matrix tiles that a warp holds in registers and multiplies on the tensor cores.
#pragma once
#define __CUDA_MMA_H__
#include <__wl/macros.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define WL_HALF __wl_declared("sm_70+")
#define WL_BYTE __wl_declared("sm_72+")
#define WL_SUB_BYTE __wl_declared("sm_75+")
#define WL_AMPERE __wl_declared("sm_80+")

namespace __wl {
// A lane's share of a tile. Elements narrower than a byte are packed into the items of `x`.
template <class Element, int Elements, class Storage = Element, int Stored = Elements> struct alignas(8) fragment_storage {
    typedef Element element_type;
    typedef Storage storage_element_type;
    enum { num_elements = Elements, num_storage_elements = Stored };
    Storage x[Stored];
};
}

namespace WL_HALF nvcuda {
namespace wmma {
struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace WL_AMPERE precision {
struct tf32;
}

namespace WL_SUB_BYTE experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}
enum bmmaBitOp : unsigned { bmmaBitOpXOR = 1 };
// A constant, because an enumerator cannot have a requirement of its own.
WL_AMPERE constexpr bmmaBitOp bmmaBitOpAND = bmmaBitOp(2);
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}

template <class Use, int M, int N, int K, class T, class Layout = void> class fragment;

template <class Element, int Elements, class Storage, int Stored, class Value>
WL_DEVICE void fill_fragment(__wl::fragment_storage<Element, Elements, Storage, Stored> &tile, const Value &value) {
    Storage item = static_cast<Storage>(value);
    if constexpr (Elements != Stored) {
        // Multiplying by 0x11111111 or 0xffffffff repeats the low bits across a word.
        constexpr unsigned low = (1u << 32 / Elements) - 1;
        item = static_cast<Storage>((item & low) * (~0u / low));
    }
    for (int i = 0; i < Stored; ++i) tile.x[i] = item;
}

WL_AMPERE WL_DEVICE float __float_to_tf32(float value) { return __builtin_bit_cast(float, __nvvm_f2tf32_rna(value)); }

// The builtins take a fragment as an array of registers, and layouts as constants: a bit for each column-major tile.
#define WL_COLUMNS(Layout) int(__is_same(Layout, col_major))

#define WL_FRAGMENT(declared, Use, shape, T, Layout, ...) \
    template <> class declared fragment<Use, WL_UNWRAP shape, T, Layout> : public __wl::fragment_storage<__VA_ARGS__> {};

#define WL_LOAD_INPUT(declared, Use, shape, T, Memory, Register, load) \
    template <class Layout> \
    declared WL_DEVICE void load_matrix_sync(fragment<Use, WL_UNWRAP shape, T, Layout> &tile, const Memory *from, unsigned stride) { \
        load((Register *)tile.x, (const Register *)from, stride, WL_COLUMNS(Layout)); \
    }

#define WL_INPUT(declared, Use, shape, T, Memory, count, Register, load) \
    WL_FRAGMENT(declared, Use, shape, T, row_major, T, count, Memory) \
    WL_FRAGMENT(declared, Use, shape, T, col_major, T, count, Memory) \
    WL_LOAD_INPUT(declared, Use, shape, T, Memory, Register, load)

#define WL_ACCUMULATOR(declared, shape, T, count, Register, load, store) \
    WL_FRAGMENT(declared, accumulator, shape, T, void, T, count) \
    declared WL_DEVICE void load_matrix_sync(fragment<accumulator, WL_UNWRAP shape, T> &tile, const T *from, unsigned stride, \
                                             layout_t layout) { \
        if (layout == mem_row_major) load((Register *)tile.x, (const Register *)from, stride, 0); \
        else load((Register *)tile.x, (const Register *)from, stride, 1); \
    } \
    declared WL_DEVICE void store_matrix_sync(T *to, const fragment<accumulator, WL_UNWRAP shape, T> &tile, unsigned stride, \
                                              layout_t layout) { \
        if (layout == mem_row_major) store((Register *)to, (Register *)tile.x, stride, 0); \
        else store((Register *)to, (Register *)tile.x, stride, 1); \
    }

// d = a * b + c
#define WL_PRODUCT_PARAMETERS(shape, D, T, C) \
    fragment<accumulator, WL_UNWRAP shape, D> &d, const fragment<matrix_a, WL_UNWRAP shape, T, LayoutA> &a, \
        const fragment<matrix_b, WL_UNWRAP shape, T, LayoutB> &b, const fragment<accumulator, WL_UNWRAP shape, C> &c
#define WL_PRODUCT_OPERANDS(RegisterD, Register, RegisterC) \
    (RegisterD *)d.x, (const Register *)a.x, (const Register *)b.x, (const RegisterC *)c.x, \
        2 * WL_COLUMNS(LayoutA) + WL_COLUMNS(LayoutB)

#define WL_PRODUCT(declared, shape, D, T, C, RegisterD, Register, RegisterC, multiply) \
    template <class LayoutA, class LayoutB> declared WL_DEVICE void mma_sync(WL_PRODUCT_PARAMETERS(shape, D, T, C)) { \
        multiply(WL_PRODUCT_OPERANDS(RegisterD, Register, RegisterC), 0); \
    }

#define WL_INTEGER_PRODUCT(declared, shape, T, multiply) \
    template <class LayoutA, class LayoutB> \
    declared WL_DEVICE void mma_sync(WL_PRODUCT_PARAMETERS(shape, int, T, int), bool saturate = false) { \
        if (saturate) multiply(WL_PRODUCT_OPERANDS(int, int, int), 1); \
        else multiply(WL_PRODUCT_OPERANDS(int, int, int), 0); \
    }

#define WL_BYTE_TILES(shape, name, T, type, in_a, in_b) \
    WL_INPUT(WL_BYTE, matrix_a, shape, T, T, in_a, int, __imma_##name##_ld_a_##type) \
    WL_INPUT(WL_BYTE, matrix_b, shape, T, T, in_b, int, __imma_##name##_ld_b_##type) \
    WL_INTEGER_PRODUCT(WL_BYTE, shape, T, __imma_##name##_mma_##type)

// The three shapes with K = 16. A lane always holds 16 halves, but only its own share of bytes or bfloat16s.
#define WL_SHAPE(shape, name, in_a, in_b) \
    WL_ACCUMULATOR(WL_HALF, shape, __half, 8, int, __hmma_##name##_ld_c_f16, __hmma_##name##_st_c_f16) \
    WL_ACCUMULATOR(WL_HALF, shape, float, 8, float, __hmma_##name##_ld_c_f32, __hmma_##name##_st_c_f32) \
    WL_ACCUMULATOR(WL_BYTE, shape, int, 8, int, __imma_##name##_ld_c, __imma_##name##_st_c_i32) \
    WL_INPUT(WL_HALF, matrix_a, shape, __half, __half, 16, int, __hmma_##name##_ld_a) \
    WL_INPUT(WL_HALF, matrix_b, shape, __half, __half, 16, int, __hmma_##name##_ld_b) \
    WL_PRODUCT(WL_HALF, shape, __half, __half, __half, int, int, int, __hmma_##name##_mma_f16f16) \
    WL_PRODUCT(WL_HALF, shape, __half, __half, float, int, int, float, __hmma_##name##_mma_f16f32) \
    WL_PRODUCT(WL_HALF, shape, float, __half, __half, float, int, int, __hmma_##name##_mma_f32f16) \
    WL_PRODUCT(WL_HALF, shape, float, __half, float, float, int, float, __hmma_##name##_mma_f32f32) \
    WL_BYTE_TILES(shape, name, signed char, s8, in_a, in_b) \
    WL_BYTE_TILES(shape, name, unsigned char, u8, in_a, in_b) \
    WL_INPUT(WL_AMPERE, matrix_a, shape, __nv_bfloat16, __nv_bfloat16, in_a, int, __mma_bf16_##name##_ld_a) \
    WL_INPUT(WL_AMPERE, matrix_b, shape, __nv_bfloat16, __nv_bfloat16, in_b, int, __mma_bf16_##name##_ld_b) \
    WL_PRODUCT(WL_AMPERE, shape, float, __nv_bfloat16, float, float, int, float, __mma_bf16_##name##_mma_f32)
WL_SHAPE((16, 16, 16), m16n16k16, 8, 8)
WL_SHAPE((32, 8, 16), m32n8k16, 16, 4)
WL_SHAPE((8, 32, 16), m8n32k16, 4, 16)

WL_ACCUMULATOR(WL_AMPERE, (16, 16, 8), float, 8, float, __mma_tf32_m16n16k8_ld_c, __mma_m16n16k8_st_c_f32)
WL_INPUT(WL_AMPERE, matrix_a, (16, 16, 8), precision::tf32, float, 4, int, __mma_tf32_m16n16k8_ld_a)
WL_INPUT(WL_AMPERE, matrix_b, (16, 16, 8), precision::tf32, float, 4, int, __mma_tf32_m16n16k8_ld_b)
WL_PRODUCT(WL_AMPERE, (16, 16, 8), float, precision::tf32, float, float, int, float, __mma_tf32_m16n16k8_mma_f32)

WL_ACCUMULATOR(WL_AMPERE, (8, 8, 4), double, 2, double, __dmma_m8n8k4_ld_c, __dmma_m8n8k4_st_c_f64)
WL_INPUT(WL_AMPERE, matrix_a, (8, 8, 4), double, double, 1, double, __dmma_m8n8k4_ld_a)
WL_INPUT(WL_AMPERE, matrix_b, (8, 8, 4), double, double, 1, double, __dmma_m8n8k4_ld_b)
WL_PRODUCT(WL_AMPERE, (8, 8, 4), double, double, double, double, double, double, __dmma_m8n8k4_mma_f64)

// Below a byte, A is always row-major and B column-major.
#define WL_PACKED_INPUTS(shape, T, count, Storage, prefix, type) \
    WL_FRAGMENT(WL_SUB_BYTE, matrix_a, shape, T, row_major, T, count, Storage, 1) \
    WL_FRAGMENT(WL_SUB_BYTE, matrix_b, shape, T, col_major, T, count, Storage, 1) \
    WL_LOAD_INPUT(WL_SUB_BYTE, matrix_a, shape, T, void, int, prefix##_ld_a_##type) \
    WL_LOAD_INPUT(WL_SUB_BYTE, matrix_b, shape, T, void, int, prefix##_ld_b_##type)

WL_ACCUMULATOR(WL_SUB_BYTE, (8, 8, 32), int, 2, int, __imma_m8n8k32_ld_c, __imma_m8n8k32_st_c_i32)
WL_PACKED_INPUTS((8, 8, 32), experimental::precision::s4, 8, int, __imma_m8n8k32, s4)
WL_PACKED_INPUTS((8, 8, 32), experimental::precision::u4, 8, unsigned, __imma_m8n8k32, u4)
WL_INTEGER_PRODUCT(WL_SUB_BYTE, (8, 8, 32), experimental::precision::s4, __imma_m8n8k32_mma_s4)
WL_INTEGER_PRODUCT(WL_SUB_BYTE, (8, 8, 32), experimental::precision::u4, __imma_m8n8k32_mma_u4)

WL_ACCUMULATOR(WL_SUB_BYTE, (8, 8, 128), int, 2, int, __bmma_m8n8k128_ld_c, __bmma_m8n8k128_st_c_i32)
WL_PACKED_INPUTS((8, 8, 128), experimental::precision::b1, 32, unsigned, __bmma_m8n8k128, b1)

template <class LayoutA, class LayoutB>
WL_SUB_BYTE WL_DEVICE void bmma_sync(WL_PRODUCT_PARAMETERS((8, 8, 128), int, experimental::precision::b1, int),
                                     experimental::bmmaBitOp combine = experimental::bmmaBitOpXOR,
                                     experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
    if (__wl_target("sm_80+")) {
        if (combine != experimental::bmmaBitOpXOR) return __bmma_m8n8k128_mma_and_popc_b1(WL_PRODUCT_OPERANDS(int, int, int));
    }
    __bmma_m8n8k128_mma_xor_popc_b1(WL_PRODUCT_OPERANDS(int, int, int));
}
}
}
