// What `--fix` mends without `--unsafe-fixes`.
__global__ void vote(int *x) {
    if (__any(*x)) *x = __shfl_xor(*x, 1) + __ballot(*x);
    asm volatile("popcc.b32 %0, %0;" : "+r"(*x));
}
