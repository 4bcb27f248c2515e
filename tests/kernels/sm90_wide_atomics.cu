// launch: {"grid":[1,1,1],"block":[8,1,1],"shared":0,"args":[{"buf":"f32","n":4,"init":"zeros"},{"buf":"u64","n":4,"init":"iota"}],"tol":0}
// Atomics on vectors of floats and on 128 bits.
struct __align__(16) Pair { unsigned long long count, sum; };

extern "C" __global__ void k(float4* sums, Pair* pairs) {
    atomicAdd(sums, make_float4(1, threadIdx.x, -2, 0.5f));
    Pair expected = {0, 0};
    for (;;) {
        Pair found = atomicCAS(pairs, expected, Pair{expected.count + 1, expected.sum + threadIdx.x});
        if (found.count == expected.count && found.sum == expected.sum) break;
        expected = found;
    }
    if (threadIdx.x == 0) atomicExch_block(pairs + 1, Pair{atomicExch(pairs + 1, Pair{8, 9}).sum, 5});
}
