// Which functions are assembled at all.
#define AMPERE asm volatile("cp.async.wait_all;")

//--- uncalled_functions
__device__ void external() { AMPERE; }
inline __device__ void inlined() { AMPERE; }
static __device__ void internal() { AMPERE; }
template <int> __device__ void pattern() { AMPERE; }

//--- uncalled_functions_in_a_debug_build -G
__device__ void external() { AMPERE; } //~ unavailable sm_75
inline __device__ void inlined() { AMPERE; }
static __device__ void internal() { AMPERE; }

//--- uncalled_functions_in_a_relocatable_build -rdc=true
inline __device__ void helper(bool on) { if (on) AMPERE; } //~ unavailable sm_75
__device__ void external(bool on) { helper(on); }
inline __device__ void inlined() { AMPERE; }

//--- attribute_used
__attribute__((used)) __device__ void kept() { AMPERE; } //~ unavailable sm_75

//--- a_kernel_that_is_never_launched
static __global__ void k() { AMPERE; } //~ unavailable sm_75

//--- after_a_trap
__global__ void k() { __trap(); AMPERE; } //~ unavailable sm_75

//--- after_a_function_that_never_returns
[[noreturn]] __device__ void die() { __trap(); }
__global__ void k() { die(); AMPERE; }

//--- after_jumps -G
__global__ void k(int* x) {
    for (int i = 0; i < *x; i++) { continue; AMPERE; }
    switch (*x) { AMPERE; case 1: break; AMPERE; }
    do { if (*x) return; else return; } while (0);
    AMPERE;
}

//--- a_label_revives_code
__global__ void k(int* x) {
    goto test;
body:
    AMPERE; //~ unavailable sm_75
    return;
test:
    if (*x) goto body;
}

//--- a_goto_skips_code
__global__ void k() { goto end; AMPERE; end:; }

//--- an_address_in_a_variable
__device__ void f() { AMPERE; } //~ unavailable sm_75
__device__ void (*table[])() = {f};

//--- an_address_that_a_kernel_stores
__device__ void f() { AMPERE; } //~ unavailable sm_75
__global__ void k(void (**out)()) { *out = f; }

//--- an_address_that_goes_nowhere
__device__ void f() { AMPERE; }
__global__ void k() { auto p = &f; (void)p; }

//--- a_function_picked_at_run_time
__device__ void f() { AMPERE; } //~ unavailable sm_75
__device__ void g() {}
__global__ void k(int which) { (which ? f : g)(); }

//--- a_virtual_of_a_class_that_is_kept
struct Base { __device__ virtual void run() {} };
struct Fast : Base { __device__ void run() override { AMPERE; } }; //~ unavailable sm_75
__global__ void k(Base** out) { *out = new Fast; }

//--- a_virtual_picked_at_run_time
struct Base { __device__ virtual void run() {} };
struct Fast : Base { __device__ void run() override { AMPERE; } }; //~ unavailable sm_75
__global__ void k(int fast) { Base a; Fast b; (fast ? &b : &a)->run(); }

//--- a_virtual_of_a_class_that_is_never_built
struct Base { __device__ virtual void run() {} };
struct Fast : Base { __device__ void run() override { AMPERE; } };
__global__ void k(Base* object) { object->run(); }

//--- constructors_and_destructors
struct Scope {
    __device__ Scope() { AMPERE; } //~ unavailable sm_75
    __device__ ~Scope() { AMPERE; } //~ unavailable sm_75
};
struct Holder { Scope scope; };
__global__ void k(int* x) { Holder holder; if (*x) return; }

//--- the_destructor_of_a_temporary
struct Scope { __device__ ~Scope() { AMPERE; } }; //~ unavailable sm_75
__global__ void k() { Scope{}; }

//--- a_default_argument_and_a_member_initialiser
__device__ int a() { AMPERE; return 1; } //~ unavailable sm_75
__device__ int b() { AMPERE; return 1; } //~ unavailable sm_75
__device__ void f(int = a()) {}
struct S { int v = b(); };
__global__ void k() { f(); S s; }

//--- unevaluated_operands
__device__ int f() { AMPERE; return 1; }
__global__ void k(int* x) { decltype(f()) v = sizeof(f()); *x = v; }

//--- recursion
__device__ int f(int n) { if (n == 0) { AMPERE; return 1; } return n * f(n - 1) + f(n / 2); } //~ unavailable sm_75
__global__ void k(int* x) { *x = f(*x); }

//--- a_call_of_an_undefined_function
__device__ int elsewhere(int);
__global__ void k(int* x) { *x = elsewhere(1); } //~ undetermined sm_75, sm_80

//--- a_call_into_another_unit -rdc=true
__device__ int elsewhere(int);
__global__ void k(int* x) { *x = elsewhere(1); }

//--- a_call_into_the_device_runtime
__global__ void k(int* x) { *x = cudaGetLastError(); } //~ undetermined sm_75, sm_80

//--- a_call_into_the_linked_device_runtime -rdc=true
__global__ void k(int* x) { *x = cudaGetLastError(); }

//--- after_a_switch_that_always_returns -G
__global__ void k(int x) { switch (x) { case 1: return; default: return; } asm volatile("cp.async.wait_all;"); }

//--- after_a_switch_with_a_way_out -G
__global__ void k(int x) { switch (x) { case 1: break; default: return; } asm volatile("cp.async.wait_all;"); } //~ unavailable sm_75
