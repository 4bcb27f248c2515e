// expect: {"arch":"sm_52","ptx":["\\bcvt\\.rni\\.f32\\.f32","\\bcvt\\.rzi\\.f32\\.f32","\\batom\\S*\\.add\\S*\\.[su]32"]}
// Two roundings that differ on halves, and a subtraction that PTX spells as an addition.
extern "C" __global__ void round_both_ways(const float *x, float *away, float *to_even, int *left)
{
    int i = atomicSub(left, 1) - 1;
    away[i] = roundf(x[i]);             // 2.5 becomes 3
    to_even[i] = __nvvm_round_f(x[i]);  // 2.5 becomes 2
}
