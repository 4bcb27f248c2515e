// Clang's builtins, which it refuses before it optimises.

//--- external_functions_count -xc
float f(float x) { return __nvvm_fmin_nan_f(x, x); } //~ unavailable sm_75
static float g(float x) { return __nvvm_fmin_nan_f(x, x); }

//--- an_unused_result_and_a_local_remove_nothing -xc
void f(float x) {
    int on = 0;
    __nvvm_fmin_nan_f(x, x); //~ unavailable sm_75
    if (on) __nvvm_cp_async_wait_all(); //~ unavailable sm_75
    if (0) __nvvm_cp_async_wait_all();
    return;
    __nvvm_cp_async_wait_all();
}

//--- asm_in_an_external_function -xc
static void wait(int on) { if (on) __asm__ volatile("cp.async.wait_all;"); }
void f(void) { wait(0); __asm__ volatile("cp.async.commit_group;"); } //~ unavailable sm_75

//--- arguments -xc --arch=sm_80
static void f(int n) {
    __nvvm_cp_async_wait_group(n); //~ not-constant sm_80
    __nvvm_cp_async_wait_group(1, 2); //~ bad-arguments sm_80
    __nvvm_cp_async_wait_al(); //~ unknown-builtin sm_80
}

//--- a_constant_out_of_range -xc --arch=sm_80
void f(int* d, const int* p) { __hmma_m16n16k16_ld_a(d, p, 16, 2); } //~ out-of-range sm_80

//--- an_old_ptx_version -xc --arch=sm_80 --ptx=7.0
int f(void) { return __nvvm_read_ptx_sreg_clusterid_x(); } //~ unavailable sm_80
