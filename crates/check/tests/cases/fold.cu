// Which conditions remove asm.
#define AMPERE asm volatile("cp.async.wait_all;")

//--- constants
__global__ void k(int x) {
    if (false) AMPERE;
    if (sizeof(int) == 8) AMPERE;
    if (__CUDA_ARCH__ >= 800) AMPERE;
    if (x && 0) AMPERE;
    if (x || 1) {} else AMPERE;
    while (0) AMPERE;
}

//--- a_constant_in_a_debug_build -G
template <bool On> __device__ void f() {
    if (On) AMPERE; //~ unavailable sm_75
    if constexpr (On) AMPERE;
}
__global__ void k() { f<false>(); }

//--- arguments
__device__ void inner(int mode) { if (mode == 2) AMPERE; }
__device__ void outer(int mode) { inner(mode + 1); }
__global__ void k() { outer(0); outer(2); }

//--- one_argument_among_several
__device__ void inner(int mode) { if (mode == 2) AMPERE; } //~ unavailable sm_75
__global__ void k() { inner(0); inner(2); }

//--- an_argument_in_a_debug_build -G
__device__ void f(bool on) { if (on) AMPERE; } //~ unavailable sm_75
__global__ void k() { f(false); }

//--- locals
__global__ void k(int x) {
    int n = 3;
    n *= 2;
    n--;
    if (n != 5) AMPERE;
    unsigned char wraps = 255;
    if (++wraps) AMPERE;
    int flags[3] = {1};
    if (flags[2]) AMPERE;
    bool same;
    if (x) same = false; else same = false;
    if (same) AMPERE;
}

//--- a_local_that_run_time_data_changes
__global__ void k(int x) {
    bool on = false;
    if (x > 3) on = true;
    if (on) AMPERE; //~ unavailable sm_75
}

//--- a_local_changed_through_a_reference
__device__ void enable(bool& flag) { flag = true; }
__device__ void disable(bool* flag) { *flag = false; }
__global__ void k() {
    bool a = false, b = true;
    enable(a);
    disable(&b);
    if (a) AMPERE; //~ unavailable sm_75
    if (b) AMPERE;
}

//--- return_values
__device__ int arch() { return __CUDA_ARCH__; }
__device__ bool has_async() { if (arch() < 800) return false; return true; }
__global__ void k() { if (has_async()) AMPERE; }

//--- an_early_return
__device__ void f(bool on) { if (!on) return; AMPERE; }
__global__ void k() { f(__CUDA_ARCH__ >= 800); }

//--- members
struct Options { int* data; bool async; float scale; };
struct Copier {
    Options options;
    __device__ explicit Copier(const Options& options) : options(options) {}
    __device__ void run() const {
        if (options.async) AMPERE;
        if (options.scale != 1.0f) AMPERE;
        if (options.data) AMPERE; //~ unavailable sm_75
    }
};
__global__ void k(int* data) { Copier(Options{data, false, 1}).run(); }

//--- a_member_beside_an_array
struct Tile { float v[4]; bool async; };
__global__ void k(float* x, int i) {
    Tile tile{};
    tile.v[i] = *x;
    if (tile.async) AMPERE; //~ undetermined sm_75
    *x = tile.v[1];
}

//--- lambda_captures
__global__ void k(int x) {
    bool off = false;
    auto by_value = [=] { if (off) AMPERE; };
    auto by_reference = [&] { if (off) AMPERE; }; //~ unavailable sm_75
    off = x;
    by_value();
    by_reference();
}

//--- pointers
__device__ void f(const int* optional) { if (optional != nullptr) AMPERE; }
__device__ void g(const int* optional) { if (!optional) AMPERE; }
__global__ void k() { int local = 0; f(nullptr); g(&local); }

//--- switches
enum class Mode { Plain, Async, Bulk };
__device__ void f(Mode mode) {
    switch (mode) {
    case Mode::Async: AMPERE; break;
    case Mode::Plain:
    case Mode::Bulk: AMPERE; break; //~ unavailable sm_75
    default: AMPERE;
    }
}
__global__ void k() { f(Mode::Plain); }

//--- a_switch_on_run_time_data
__global__ void k(int x) { switch (x) { case 1: return; case 7: AMPERE; } } //~ unavailable sm_75

//--- counted_loops
template <int N> __device__ void f() { for (int i = 0; i < N; i++) AMPERE; }
__global__ void k() {
    f<0>();
    for (int i = 0; i < 4; i++) if (i == 7) AMPERE;
    for (int i = 0; i < 100; i++) if (i == 99) AMPERE; //~ unavailable sm_75
}

//--- loops_on_run_time_data
__global__ void k(const float* x, int n) {
    float sum = 0;
    bool never = false;
    for (int i = 0; i < n; i++) {
        if (i == 1000) AMPERE; //~ unavailable sm_75
        if (never) AMPERE;
        sum += x[i];
    }
    if (sum > 0) AMPERE; //~ unavailable sm_75
    for (int round = 0; ; round++) { if (x[round] < 0) break; if (round > 2) AMPERE; } //~ unavailable sm_75
}

//--- after_a_long_loop
__global__ void k(float* x) {
    float sum = 0;
    for (int i = 0; i < 100000; i++) for (int j = 0; j < 64; j++) sum += x[i + j];
    if (sum > 0) AMPERE; //~ unavailable sm_75
}

//--- after_an_endless_loop
__global__ void k(volatile int* x) { while (true) *x = 1; AMPERE; }

//--- bounds_that_every_optimiser_knows
__global__ void k(unsigned x, unsigned char byte) {
    if (x % 32 >= 32) AMPERE;
    if ((x & 3) == 4) AMPERE;
    if (byte > 255) AMPERE;
    if ((x ? 1 : 2) == 3) AMPERE;
}

//--- what_an_earlier_branch_has_ruled_out
__global__ void k(int x, bool flag) {
    if (flag) { if (!flag) AMPERE; }
    if (x > 5) return;
    if (x == 7) AMPERE;
    if (x != 5) { if (x == 4 && flag) AMPERE; } //~ unavailable sm_75
    if (x == 5) AMPERE; //~ unavailable sm_75
}

//--- run_time_data
__device__ int variable;
__constant__ int setting;
__global__ void k(int* x) {
    __shared__ int flag;
    volatile bool hidden = false;
    if (threadIdx.x == 0) AMPERE; //~ unavailable sm_75
    if (variable) AMPERE; //~ unavailable sm_75
    if (setting) AMPERE; //~ unavailable sm_75
    if (hidden) AMPERE; //~ unavailable sm_75
    if (atomicAdd(&flag, 1) == 0) AMPERE; //~ unavailable sm_75
    if (min(*x, 4) > 2) AMPERE; //~ unavailable sm_75
    if (__ballot_sync(~0u, 1) == 5) AMPERE; //~ unavailable sm_75
    if (warpSize != 32) AMPERE; //~ unavailable sm_75
}

//--- library_functions_of_constants
__global__ void k() {
    if (min(2, 3) == 3) AMPERE;
    if (__popc(6) == 3) AMPERE; //~ undetermined sm_75
    if (make_int2(1, 2).y > 2) AMPERE; //~ undetermined sm_75
}

//--- a_constant_table
__device__ const int table[2] = {0, 1};
__device__ void f(int i) { if (table[i]) AMPERE; } //~ undetermined sm_75
__global__ void k() { f(0); }

//--- a_constant_for_a_function_that_stays_a_call
__noinline__ __device__ void f(bool on) {
    if (on) AMPERE; //~ undetermined sm_75
    else AMPERE; //~ unavailable sm_75
}
__global__ void k() { f(false); }

//--- doubt_ends_with_its_branch
__global__ void k(int* x) {
    if (__popc(6) == 3) *x = 1;
    AMPERE; //~ unavailable sm_75
}

//--- doubt_outlasts_a_jump
__global__ void k(int* x) {
    if (*x) return;
    for (int i = 0; i < 2; i++) { if (__popc(6) == 2) return; }
    AMPERE; //~ undetermined sm_75
}

//--- after_a_long_search
__global__ void k(int* x) {
    for (int i = 0; i < 100000; i++) { if (x[i]) return; }
    AMPERE; //~ unavailable sm_75
}

//--- a_value_that_a_branch_has_ruled_out
__device__ void unless(int x) { if (x == 0) asm volatile("cp.async.wait_all;"); }
__global__ void k(int x) { if (x) unless(x); }

//--- another_value_than_the_one_ruled_out
__global__ void k(int x) { if (x != 0) if (x == 1) asm volatile("cp.async.wait_all;"); } //~ unavailable sm_75

//--- an_assumption
__global__ void k(int x) { __builtin_assume(x == 1); if (x != 1) asm volatile("cp.async.wait_all;"); }

//--- a_constant_that_was_just_stored
__global__ void k(int* x) { x[1] = 0; if (x[1]) asm volatile("cp.async.wait_all;"); }

//--- a_constant_that_was_stored_before_a_barrier
__global__ void k(int* x) { x[1] = 0; __syncthreads(); if (x[1]) asm volatile("cp.async.wait_all;"); } //~ unavailable sm_75

//--- a_value_against_itself
__global__ void k(int x) { if (x != x) asm volatile("cp.async.wait_all;"); }

//--- algebra
__global__ void k(int n) {
    int even = n * 2, next = n + 1;
    if (even & 1) AMPERE;
    if (next - n != 1) AMPERE;
    if (even & 2) AMPERE; //~ unavailable sm_75
}

//--- algebra_beyond_our_passes
__global__ void k(int n, int m) {
    if ((n * n & 3) == 2) AMPERE; //~ undetermined sm_75
    if ((n & m) + (n | m) != n + m) AMPERE; //~ undetermined sm_75
    for (int i = 0; i < n; i += 2) if (i % 6 == 3) AMPERE; //~ undetermined sm_75
}

//--- conditions_that_must_hold_together
__global__ void k(int rows, int columns, int step, const float* x) {
    int row = blockIdx.x * 128 + threadIdx.x;
    if (row >= rows || columns % 48 != 16 || x[row] < 2.5f) return;
    for (int at = row * step; at < columns / 4; at += step) if (at > 100) AMPERE; //~ unavailable sm_75
}

//--- beside_a_statement_that_cannot_be_lowered
struct Flags { unsigned a : 3, b : 5; };
__global__ void k(Flags* f, bool first, int n) {
    (first ? f->a : f->b) = 1; //~ undetermined sm_75, sm_80
    if (n) AMPERE; //~ unavailable sm_75
    if (n * 2 & 1) AMPERE;
}
