// One level of a breadth-first search. A warp reserves room for its new vertices together.
__global__ void advance(const int *starts, const int *edges, const int *frontier, int size, int *levels, int level,
                        int *next, int *next_size) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
    if (i >= size) return;
    for (int at = starts[frontier[i]]; at < starts[frontier[i] + 1]; ++at) {
        if (atomicCAS(levels + edges[at], -1, level) != -1) continue;
        unsigned finders = __activemask();
        int leader = __ffs(finders) - 1, first = 0;
        if (lane == leader) first = atomicAdd(next_size, __popc(finders));
        next[__shfl_sync(finders, first, leader) + __popc(finders & ((1u << lane) - 1))] = edges[at];
    }
}
