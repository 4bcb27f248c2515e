// __nv_bfloat16 and __nv_bfloat162.
#pragma once
#include <cuda_fp16.h>

#define __CUDA_BF16_H__
#define __CUDA_BF16_HPP__
#define __CUDA_BF16_TYPES_EXIST__

#define __BFLOAT16_TO_US(value) *(reinterpret_cast<unsigned short *>(&(value)))
#define __BFLOAT16_TO_CUS(value) *(reinterpret_cast<const unsigned short *>(&(value)))
#define __BFLOAT162_TO_UI(value) *(reinterpret_cast<unsigned int *>(&(value)))
#define __BFLOAT162_TO_CUI(value) *(reinterpret_cast<const unsigned int *>(&(value)))

#define CUDART_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16((unsigned short)0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16((unsigned short)0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16((unsigned short)0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16((unsigned short)0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16((unsigned short)0x7fff)

struct __align__(2) __nv_bfloat16_raw { unsigned short x; };
struct __align__(4) __nv_bfloat162_raw { unsigned short x, y; };

#define WL_ONE __nv_bfloat16
#define WL_TWO __nv_bfloat162
#define WL_ONE_RAW __nv_bfloat16_raw
#define WL_TWO_RAW __nv_bfloat162_raw
#define WL_OTHER __half
#define WL_FORMAT __wl::bf16
// Before CUDA 12.2, targets below sm_80 had little more than the conversions from and to float.
#define WL_BASIC __wl_declared("sm_80+ | cuda12.2+")
#define WL_ARITHMETIC WL_BASIC
#define WL_MASKS __wl_declared("(sm_80+ & cuda12.0+) | cuda12.2+")
#define WL_DIRECTED_SPACE WL_DEVICE
#define WL_CONVERTIBLE __wl_unless("__CUDA_NO_BFLOAT16_CONVERSIONS__")

WL_SCALAR_CLASS(__wl::f16)
WL_PAIR_CLASS(__nv_bfloat162 &&)
WL_CONVERSION_FUNCTIONS(bfloat16)
WL_PACKING_FUNCTIONS(bfloat16)
WL_ARITHMETIC_FUNCTIONS
WL_FUSED_FUNCTIONS(__wl_declared("sm_80+"), __wl_declared("sm_80+"))
WL_OPERATOR_FUNCTIONS("__CUDA_NO_BFLOAT16_OPERATORS__", "__CUDA_NO_BFLOAT162_OPERATORS__")
WL_MATH_FUNCTIONS(WL_BASIC)
WL_MEMORY_FUNCTIONS(__wl_declared("sm_80+ | (sm_70+ & cuda12.2+)"), WL_BASIC)

__wl_unless("CUDA_NO_BFLOAT16") typedef __nv_bfloat16 nv_bfloat16;
__wl_unless("CUDA_NO_BFLOAT16") typedef __nv_bfloat162 nv_bfloat162;

#include <__wl/float16_reset.h>
