// Functions of CUDA that HIP lacks, and that code which is being ported still calls. A project's own version wins.
#pragma once

#define WL_CUDA_ONLY(name) __wl_declared("nvidia") __device__ int name(...);
WL_CUDA_ONLY(__dp4a) WL_CUDA_ONLY(__dp2a_lo) WL_CUDA_ONLY(__dp2a_hi) WL_CUDA_ONLY(__nanosleep) WL_CUDA_ONLY(__trap)
WL_CUDA_ONLY(__brkpt) WL_CUDA_ONLY(__cvta_generic_to_shared) WL_CUDA_ONLY(__cvta_generic_to_global)
WL_CUDA_ONLY(__cvta_shared_to_generic) WL_CUDA_ONLY(__isGlobal) WL_CUDA_ONLY(__isShared) WL_CUDA_ONLY(__isConstant)
WL_CUDA_ONLY(__isLocal) WL_CUDA_ONLY(atomicAdd_block) WL_CUDA_ONLY(atomicSub_block) WL_CUDA_ONLY(atomicExch_block)
WL_CUDA_ONLY(atomicMin_block) WL_CUDA_ONLY(atomicMax_block) WL_CUDA_ONLY(atomicInc_block)
WL_CUDA_ONLY(atomicDec_block) WL_CUDA_ONLY(atomicAnd_block) WL_CUDA_ONLY(atomicOr_block) WL_CUDA_ONLY(atomicXor_block)
WL_CUDA_ONLY(atomicCAS_block) WL_CUDA_ONLY(__vadd2) WL_CUDA_ONLY(__vadd4) WL_CUDA_ONLY(__vsub2) WL_CUDA_ONLY(__vsub4)
WL_CUDA_ONLY(__vaddss2) WL_CUDA_ONLY(__vaddss4) WL_CUDA_ONLY(__vsubss2) WL_CUDA_ONLY(__vsubss4)
WL_CUDA_ONLY(__vaddus2) WL_CUDA_ONLY(__vaddus4) WL_CUDA_ONLY(__vsubus2) WL_CUDA_ONLY(__vsubus4)
WL_CUDA_ONLY(__vcmpeq2) WL_CUDA_ONLY(__vcmpeq4) WL_CUDA_ONLY(__vcmpne2) WL_CUDA_ONLY(__vcmpne4)
WL_CUDA_ONLY(__vcmpgts2) WL_CUDA_ONLY(__vcmpgts4) WL_CUDA_ONLY(__vcmpgtu2) WL_CUDA_ONLY(__vcmpgtu4)
WL_CUDA_ONLY(__vcmplts2) WL_CUDA_ONLY(__vcmplts4) WL_CUDA_ONLY(__vcmpltu2) WL_CUDA_ONLY(__vcmpltu4)
WL_CUDA_ONLY(__vmaxs2) WL_CUDA_ONLY(__vmaxs4) WL_CUDA_ONLY(__vmaxu2) WL_CUDA_ONLY(__vmaxu4) WL_CUDA_ONLY(__vmins2)
WL_CUDA_ONLY(__vmins4) WL_CUDA_ONLY(__vminu2) WL_CUDA_ONLY(__vminu4) WL_CUDA_ONLY(__vabs2) WL_CUDA_ONLY(__vabs4)
WL_CUDA_ONLY(__vabsdiffs2) WL_CUDA_ONLY(__vabsdiffs4) WL_CUDA_ONLY(__vabsdiffu2) WL_CUDA_ONLY(__vabsdiffu4)
WL_CUDA_ONLY(__vneg2) WL_CUDA_ONLY(__vneg4)
