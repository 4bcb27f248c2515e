// The text and the operands of asm statements.

//--- a_constant_in_the_mnemonic
template <int Bytes> __device__ int load(const int* p) {
    int v;
    asm volatile("ld.global.L2::%2B.s32 %0, [%1];" : "=r"(v) : "l"(p), "n"(Bytes)); //~ unavailable sm_75
    return v;
}
__global__ void k(int* x) { *x = load<128>(x) + load<256>(x); }

//--- a_constant_out_of_range --arch=sm_80
template <int Bytes> __device__ void copy(unsigned to, const void* from) {
    asm volatile("cp.async.cg.shared.global [%0], [%1], %2;" :: "r"(to), "l"(from), "n"(Bytes)); //~ invalid-ptx sm_80
}
__global__ void k(int* x) { copy<16>(0, x); copy<8>(0, x); }

//--- one_cause_in_several_instructions
__global__ void k() { asm volatile("cp.async.commit_group; cp.async.wait_all;"); } //~ unavailable sm_75

//--- suffixes --arch=sm_89,sm_90,sm_90a,sm_100a
__global__ void k() { asm volatile("wgmma.fence.sync.aligned;"); } //~ unavailable sm_89, sm_90, sm_100a

//--- an_old_toolkit --arch=sm_89,sm_90 --cuda=11.8
__global__ void k() { asm volatile("fence.proxy.async;"); } //~ unavailable sm_89 //~ old-toolkit sm_90

//--- removed --arch=sm_60,sm_70
__global__ void k(int* x) { asm volatile("shfl.up.b32 %0, %0, 1, 0;" : "+r"(*x)); } //~ removed sm_70

//--- not_yet_removed --arch=sm_70 --ptx=6.3
__global__ void k(int* x) { asm volatile("shfl.up.b32 %0, %0, 1, 0;" : "+r"(*x)); }

//--- a_misspelt_opcode
__global__ void k() { asm volatile("nanoslep.u32 1;"); } //~ invalid-ptx sm_75, sm_80

//--- a_misspelt_opcode_that_nothing_reaches
inline __device__ void f() { asm volatile("nanoslep.u32 1;"); }

//--- a_form_that_the_tables_lack
__global__ void k(int* x) { asm volatile("add.pred.s32 %0, %0, 1;" : "+r"(*x)); } //~ undetermined sm_75, sm_80

//--- a_missing_operand
__global__ void k(int* x) { asm volatile("mov.b32 %0, %1;" : "=r"(*x)); } //~ invalid-ptx sm_75, sm_80

//--- an_operand_of_the_wrong_size
inline __device__ void f(double x) { asm volatile("nanosleep.u32 %0;" :: "r"(x)); } //~ bad-arguments sm_75, sm_80

//--- a_register_of_the_wrong_width
__global__ void k(double* x) {
    int low;
    asm volatile("mov.f64 %0, %1;" : "=r"(low) : "d"(*x)); //~ invalid-ptx sm_75, sm_80
    asm volatile("ld.u8 %0, [%1];" : "=r"(low) : "l"(x));
}

//--- a_float_for_an_integer
__global__ void k(float x) { asm volatile("nanosleep.u32 %0;" :: "r"(x)); } //~ bad-arguments sm_75, sm_80

//--- an_unknown_special_register
__global__ void k(int* x) { asm("mov.u32 %0, %%warp_size;" : "=r"(*x)); } //~ undetermined sm_75, sm_80

//--- a_variable_for_a_constant
inline __device__ void f(int n) { asm volatile("nanosleep.u32 %0;" :: "n"(n)); } //~ not-constant sm_75, sm_80

//--- a_special_register_with_one_percent_sign --arch=sm_80,sm_90
__global__ void k(int* x) { asm("mov.u32 %0, %cluster_ctarank;" : "=r"(*x)); } //~ unavailable sm_80

//--- a_scope_that_spans_statements
__global__ void k(int* x) {
    asm volatile("{ .reg .pred %%p; setp.eq.s32 %%p, %0, 0;" :: "r"(*x));
    asm volatile("@%%p nanosleep.u32 %0; }" :: "n"(1));
    asm volatile("" ::: "memory");
}

//--- ptx_on_amd --arch=sm_80,gfx942 -xc
void f(void) { __asm__ volatile("cp.async.wait_all;"); } //~ unavailable gfx942

//--- a_doubled_percent_sign_without_operands
__global__ void k() { asm volatile("{ .reg .b32 t; mov.u32 t, %%laneid; }" ::: "memory"); } //~ invalid-ptx sm_75, sm_80

//--- a_single_percent_sign_without_operands
__global__ void k() { asm volatile("{ .reg .b32 t; mov.u32 t, %laneid; }"); }

//--- an_undeclared_label
__global__ void k() { asm volatile("bra DONE;"); } //~ undetermined sm_75, sm_80

//--- an_undeclared_predicate
__global__ void k(int* x) { asm volatile("@p mov.u32 %0, 1;" : "=r"(*x)); } //~ undetermined sm_75, sm_80

//--- names_from_elsewhere
__device__ int counter;
__global__ void k(int* x) {
    asm volatile("{ .reg .pred " "p; .reg .b32 t<2>;");
    asm volatile("setp.eq.u32 p, %0, WARP_SZ; @!p bra DONE; ld.global.u32 t1, [counter+0];" :: "r"(*x));
    asm volatile("DONE: mov.b32 %0, 0f3F800000; }" : "=r"(*x));
}

//--- a_label_that_inlining_repeats
__device__ void wait(int* x) { asm volatile("{ .reg .pred p; }\nAGAIN: st.volatile.u32 [%0], 1;" :: "l"(x)); } //~ undetermined sm_75, sm_80
__global__ void k(int* x) { wait(x); wait(x + 1); }

//--- a_register_that_two_statements_declare
__global__ void k() {
    asm volatile(".reg .pred p, q;");
    asm volatile(".reg .b32 %r_own<2>, q;"); //~ invalid-ptx sm_75, sm_80
}

//--- names_that_are_declared_once_or_in_braces
__device__ void braced() { asm volatile("{ .reg .pred p; AGAIN: }"); }
__device__ void split() { asm volatile("{"); asm volatile(".reg .pred p;"); asm volatile("}"); }
__device__ __noinline__ void apart() { asm volatile(".reg .pred q;"); }
template <int N> __device__ void chosen() { if (N) asm volatile(".reg .pred r;"); else asm volatile(".reg .b32 r;"); }
__global__ void k() { braced(); braced(); split(); split(); apart(); apart(); chosen<1>(); }
__global__ void other() { chosen<1>(); }

//--- a_label_that_unrolling_repeats
__global__ void k(unsigned* v) {
#pragma unroll
  for (int i = 0; i < 4; ++i) asm volatile("bra L; L: add.u32 %0, %0, 1;" : "+r"(v[i])); //~ invalid-ptx sm_75, sm_80
}

//--- a_label_that_unrolling_may_repeat
__global__ void k(unsigned* v, int n) {
  for (int i = 0; i < n; ++i) asm volatile("bra L; L: add.u32 %0, %0, 1;" : "+r"(v[i])); //~ undetermined sm_75, sm_80
}

//--- a_label_in_a_loop_that_stays
__global__ void k(unsigned* v) {
#pragma unroll 1
  for (int i = 0; i < 4; ++i) asm volatile("bra L; L: add.u32 %0, %0, 1;" : "+r"(v[i]));
  do { asm volatile("bra M; M: add.u32 %0, %0, 1;" : "+r"(*v)); } while (0);
}

//--- a_label_that_inlining_must_repeat
__device__ __forceinline__ void f(unsigned* v) { asm volatile("bra L; L: add.u32 %0, %0, 1;" : "+r"(*v)); } //~ invalid-ptx sm_75, sm_80
__global__ void k(unsigned* v) { f(v); f(v + 1); }
