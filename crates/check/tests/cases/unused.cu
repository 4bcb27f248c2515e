// Asm that is not volatile stays only if its result is used.
#define PACK(x) [&] { unsigned r; asm("cvt.rn.bf16x2.f32 %0, %1, %1;" : "=r"(r) : "f"(x)); return r; }()

//--- an_unused_result
__device__ unsigned pack(float x) { unsigned r; asm("cvt.rn.bf16x2.f32 %0, %1, %1;" : "=r"(r) : "f"(x)); return r; }
__global__ void k(float* x, unsigned* out) {
    unsigned dead = pack(*x) * 2;
    dead = 1;
    *out = dead;
}

//--- an_unused_result_in_a_debug_build -G
__global__ void k(float x) { PACK(x); } //~ unavailable sm_75

//--- results_that_reach_memory_or_a_branch
struct Pair { unsigned a, b; };
__global__ void k(float x, unsigned* out, Pair* pair) {
    out[0] = PACK(x) + 1; //~ unavailable sm_75
    *(out + PACK(x)) = 0; //~ unavailable sm_75
    if (PACK(x)) out[1] = 0; //~ unavailable sm_75
    atomicAdd(out, PACK(x)); //~ unavailable sm_75
    out[2] = __popc(PACK(x)); //~ unavailable sm_75
    Pair local{PACK(x), 0}; //~ unavailable sm_75
    *pair = local;
}

//--- an_unused_member
struct Pair { unsigned a, b; };
__global__ void k(float x, unsigned* out) { Pair pair{PACK(x), 1}; *out = pair.b; }

//--- a_result_carried_round_a_loop
__global__ void k(float* x, unsigned* out, int n) {
    unsigned last = 0;
    for (int i = 0; i < n; i++) { out[i] = last; last = PACK(x[i]); } //~ unavailable sm_75
}

//--- a_result_that_feeds_volatile_asm
__global__ void k(float x) { asm volatile("nanosleep.u32 %0;" :: "r"(PACK(x))); } //~ unavailable sm_75

//--- asm_with_other_effects
__global__ void k(float x) {
    unsigned r;
    asm("cvt.rn.bf16x2.f32 %0, %1, %1;" : "=r"(r) : "f"(x) : "memory"); //~ unavailable sm_75
    asm("cp.async.wait_all;"); //~ unavailable sm_75
}
