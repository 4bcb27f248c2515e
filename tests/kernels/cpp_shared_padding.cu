// launch: {"grid":[1,1,1],"block":[32,1,1],"shared":0,"args":[{"buf":"i32","n":128,"init":"zeros"}],"tol":0}
// Empty bases and tail padding share bytes with other data, which a copy of the base must leave alone.
struct Empty {};
struct Data { int value; };
struct Both : Data, Empty {
    __device__ Both(int value, Empty tag) : Data{value}, Empty(tag) {}
    __device__ Both(int value) : Data{value}, Empty() {}
};
struct Padded {
    int wide;
    char narrow;
    __device__ Padded(int wide) : wide(wide), narrow(1) {}
};
struct Tail : Padded {
    char last;
    __device__ Tail(int wide, char last) : Padded(wide), last(last) {}
};

__device__ __noinline__ void assign(Padded &to, const Padded &from) { to = from; }
__device__ __noinline__ void assign(Empty &to, const Empty &from) { to = from; }

extern "C" __global__ void k(int *out)
{
    int t = threadIdx.x, *o = out + 4 * t;
    Both copied(t + 1, Empty{}), zeroed(t + 2), other(77);
    o[0] = copied.value * 100 + zeroed.value;
    assign(copied, other);
    o[1] = copied.value;
    Tail a(t, 5), b(9, 6);
    assign(a, b);
    o[2] = a.wide * 10 + a.last;
    o[3] = sizeof(Tail);
}
