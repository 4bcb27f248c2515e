// launch: {"grid":[1,1,1],"block":[8,1,1],"shared":0,"args":[{"buf":"i32","n":8,"init":"random","range":[-99,99]},{"buf":"i32","n":48,"init":"zeros"}],"tol":0}
// nvstd::function over small and large callables. NVRTC lacks the header, so it holds each callable as itself.
#if __has_include(<nvfunctional>)
#include <nvfunctional>
#define FUNCTION(signature) nvstd::function<signature>
#else
#define FUNCTION(signature) auto
#endif

__device__ int twice(int x) { return 2 * x; }

struct Counted {
    int *alive;
    __device__ Counted(int *counter) : alive(counter) { ++*alive; }
    __device__ Counted(const Counted &other) : alive(other.alive) { ++*alive; }
    __device__ ~Counted() { --*alive; }
    __device__ int operator()() const { return *alive; }
};

extern "C" __global__ void k(const int *in, int *out)
{
    int x = in[threadIdx.x], table[8], alive = 0;
    for (int i = 0; i < 8; ++i) table[i] = in[i];
    out += 6 * threadIdx.x;

    FUNCTION(int(int)) plain = twice;
    FUNCTION(long(int)) large = [table](int i) { return table[i & 7]; };
    FUNCTION(void(int &)) bump = [](int &place) { ++place; };
    FUNCTION(int()) next = [x]() mutable { return ++x; };
    auto copy = large;
    out[0] = plain(x);
    out[1] = copy(x) + large(x + 1);
    bump(out[2]);
    next();
    auto fork = next;
    next();
    out[3] = 1000 * next() + fork();
    {
        FUNCTION(int()) first = Counted(&alive);
        auto second = first;
        out[4] = second();
    }
    out[5] = alive;
}
