// launch: {"grid":[1,1,1],"block":[64,1,1],"shared":0,"args":[{"buf":"i32","n":512,"init":"iota"}],"tol":0}
// Each pass works in place, so it is right only with the barrier of a transposing load or store.
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_store.cuh>

template <cub::BlockLoadAlgorithm From, cub::BlockStoreAlgorithm To> __device__ void pass(int *data, int valid) {
    typedef cub::BlockLoad<int, 64, 8, From> Load;
    typedef cub::BlockStore<int, 64, 8, To> Store;
    __shared__ typename Load::TempStorage loading;
    __shared__ typename Store::TempStorage storing;
    int items[8];
    Load(loading).Load(data, items, valid, -1);
    for (int i = 0; i < 8; ++i) items[i] = items[i] * 3 + i * threadIdx.x;
    Store(storing).Store(data, items, valid);
    __syncthreads();
}

extern "C" __global__ void k(int *data) {
    pass<cub::BLOCK_LOAD_TRANSPOSE, cub::BLOCK_STORE_STRIPED>(data, 512);
    pass<cub::BLOCK_LOAD_DIRECT, cub::BLOCK_STORE_TRANSPOSE>(data, 500);
    pass<cub::BLOCK_LOAD_WARP_TRANSPOSE, cub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>(data, 300);
    pass<cub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED, cub::BLOCK_STORE_WARP_TRANSPOSE>(data, 511);

    typedef cub::WarpLoad<int, 8, cub::WARP_LOAD_TRANSPOSE, 16> Load;
    typedef cub::WarpStore<int, 8, cub::WARP_STORE_TRANSPOSE, 16> Store;
    __shared__ Load::TempStorage loading[4];
    __shared__ Store::TempStorage storing[4];
    int warp = threadIdx.x / 16, items[8];
    Load(loading[warp]).Load(data + 128 * warp, items);
    for (int i = 0; i < 8; ++i) items[i] += i * threadIdx.x;
    Store(storing[warp]).Store(data + 128 * warp, items);
}
