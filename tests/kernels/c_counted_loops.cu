// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":256,"init":"random","range":[-50,50]},{"buf":"i32","n":320,"init":"zeros"},{"i32":0}],"tol":0}
// Loops whose count is known only at run time: bounds at the ends of their type, and work that may leave the loop.
extern "C" __global__ void k(const int *__restrict__ in, int *out, int zero)
{
    __shared__ int tile[32];
    int t = threadIdx.x, *o = out + 10 * t, least = zero - 2147483647 - 1, sum = 0;
    tile[t] = in[t];
    __syncthreads();

    for (int i = least; i < least + t % 7; i++) sum = sum * 3 + in[i - least];
    o[0] = sum;
    sum = 0;
    for (unsigned i = 0xffffffe0u + zero; i < 0xffffffe0u + t; i++) sum += in[i & 63] * (i & 7);
    o[1] = sum;
    sum = 0;
    for (unsigned i = 0; i <= t / 3u; i += 2) sum = in[i] - sum;
    o[2] = sum;
    sum = 0;
    for (int i = t; 7 * t > i; i += blockDim.x) sum += in[i] > 0 ? in[i] : in[i + 1];
    o[3] = sum;

    // Neither the load nor the division may run where the loop does not.
    const int *maybe = t & 1 ? in : nullptr;
    sum = 0;
    for (int i = 0; i < (t & 1) * t; i++) sum += maybe[3] * i + 100 / (t & 1);
    o[4] = sum;
    for (int i = 0; i < t % 3; i++)
        for (int j = 0; j < i + t % 2; j++) o[5] += in[i] / (t + 1) + in[200 + zero] + j;

    // The bound is read from memory that the loop changes.
    o[6] = t % 9;
    for (int i = 0; i < o[6]; i++) o[6 + (i & 1)] -= in[i] & 1;

    // The pointer ends just before the first byte of shared memory.
    sum = 0;
    for (const int *p = tile + t; p >= tile; p--) sum += *p;
    o[8] = sum;
    for (long long i = zero; i < t; i += 3) o[9] += tile[i];
}
