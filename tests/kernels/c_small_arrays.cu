// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"u32","n":64,"init":"zeros"}],"tol":0}
// A small array that is indexed at run time leaves the members beside it as they are.
struct Marks { bool seen[5]; unsigned char next; };

extern "C" __global__ void k(unsigned *out)
{
    unsigned t = threadIdx.x;
    Marks marks = {{}, 1};
    for (unsigned i = 0; i < t % 7; i++) marks.seen[marks.next++ % 5] = true;
    out[t] = marks.seen[t / 7];
    out[32 + t] = marks.next;
}
