// HIP 5.2 expects these from the compiler, and Clang has dropped them since.
#pragma once

#define __llvm_amdgcn_rcp_f16(x) (_Float16(1) / (x))
#define __llvm_amdgcn_rcp_2f16(x) (_Float16(1) / static_cast<__half2_raw>(x).data)
