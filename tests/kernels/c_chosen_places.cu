// launch: {"grid":[1,1,1],"block":[16,2,1],"shared":0,"args":[{"buf":"i32","n":1024,"init":"random","range":[0,99]},{"buf":"i32","n":128,"init":"zeros"}],"tol":0}
// Reads that choose between memory and a local, rows picked by an index, rows a stride apart, and a swizzle.
extern "C" __global__ void k(const int *in, int *out) {
    int thread = threadIdx.y * 16 + threadIdx.x, given = in[thread];
    out += 4 * thread;

    int2 padding = {given, -1}, other = {3, thread};
    int2 near = *(given & 1 ? (const int2 *)in + thread : &padding);
    padding.y = 9;
    const int2 *far = &padding;
    if (given & 2) far = (const int2 *)in + in[given] * in[given + 1] % 500;
    int2 before = *far;
    padding.y = 11;
    out[0] = near.x + 100 * near.y + 10000 * (before.x + before.y);
    out[1] = (given & 4 ? &padding : &other)->y;

    int only[1][16], pair[2][8];
#pragma unroll
    for (int i = 0; i < 16; i++) only[0][i] = pair[i / 8][i % 8] = in[given + i];
    only[given / 100][5] += pair[given & 1][3];
    pair[given >> 1 & 1][7] = 1;
    out[2] = only[0][5] + 1000 * only[given / 100][15] + pair[0][7] - pair[1][7];

    int sum = 0, pitch = in[0] % 7 - 3;
    for (int column = 400; column < 403 + given % 3; column++) {
#pragma unroll
        for (int row = 0; row < 24; row += 3) sum = sum % 1000 * 3 + in[(row + (int)threadIdx.y) * pitch + column + row];
    }
    __shared__ int tile[64 * 8];
#pragma unroll
    for (int first = 0; first < 64; first += 4) {
        int row = first + thread / 8;
        tile[(row * 8 + thread % 8) ^ (row & 7)] = given + row;
    }
    __syncthreads();
    out[3] = sum + 10000 * tile[given * 5];
}
