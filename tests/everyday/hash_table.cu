// Counts keys in a table with open addressing.
constexpr unsigned long long EMPTY = ~0ull;

__device__ unsigned slot_of(unsigned long long key, unsigned mask) {
    key *= 0x9e3779b97f4a7c15ull;
    return (key ^ key >> 29) & mask;
}

__global__ void count_keys(const unsigned long long *keys, int n, unsigned long long *table, int *counts, unsigned mask) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        for (unsigned slot = slot_of(keys[i], mask);; slot = (slot + 1) & mask) {
            unsigned long long found = atomicCAS(table + slot, EMPTY, keys[i]);
            if (found == EMPTY || found == keys[i]) {
                atomicAdd(counts + slot, 1);
                break;
            }
        }
    }
}
