// expect: {"arch":"sm_52","ptx":["\\bisspacep\\.shared","%envreg3\\b"]}
// Asks where a pointer leads, and reads a register that has an LLVM intrinsic but no Clang builtin.
__device__ int environment_register_3() __asm("llvm.nvvm.read.ptx.sreg.envreg3");

extern "C" __global__ void inspect(const void *const *pointers, int *answers)
{
    answers[0] = __isShared(pointers[0]);
    answers[1] = environment_register_3();
}
