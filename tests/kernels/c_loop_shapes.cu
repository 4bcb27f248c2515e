// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":512,"init":"random","range":[-50,50]},{"buf":"i32","n":320,"init":"zeros"}],"tol":0}
// Loops that unrolling, hoisting and address folding must not get wrong.
extern "C" __global__ void k(const int *in, int *out)
{
    int t = threadIdx.x, *o = out + 10 * t, i, sum = 0;
    const int *row = in + 16 * t;

    // Leaves early, and the counter is read afterwards.
#pragma unroll
    for (i = 0; i < 8; i++)
        if (row[i] > 30) break;
    o[0] = i;

    // A count that is no multiple of the factor.
#pragma unroll 3
    for (i = 0; i < t % 11; i++) sum = sum * 3 + row[i];
    o[1] = sum + i;

    // The inner count depends on the outer counter.
    int triangle[4] = {};
#pragma unroll
    for (int a = 0; a < 4; a++)
#pragma unroll
        for (int b = a; b < 4; b++) triangle[b] += row[4 * a + b];
    o[2] = triangle[0] + 2 * triangle[1] + 3 * triangle[2] + 5 * triangle[3];

    // An unsigned index that wraps back into range, and a narrow counter that wraps.
    unsigned below = t - 32u;
    o[3] = in[below + 32] + in[below + 33];
    sum = 0;
    for (unsigned char c = 250; c != 3; c++) sum += c;
    o[4] = sum;

    // The store may change what the loop reads.
    int *alias = o + 5 + (t & 1);
    for (i = 0; i < t % 5; i++) *alias += o[5] + 1;

    // A division that must not run when the loop does not.
    sum = 0;
    for (i = 0; i < t % 3; i++) sum += row[0] / (t % 3) + row[1] % 7 + row[2] / -4;
    o[7] = sum;

    // A jump into the middle of a loop, and one out of two.
    i = sum = 0;
    if (t & 2) goto middle;
    for (; i < 3; i++) {
        sum += 10;
    middle:
        for (int j = 0; j < 3; j++)
            if ((sum += row[3 * i + j]) > 60) goto done;
    }
done:
    o[8] = sum * 4 + i;

    int rounds = 0;
    while (__any_sync(0xffffffff, rounds < row[0] % 4)) rounds++;
    o[9] = rounds;
}
