struct Twice {};
struct Twice {};              // error: `Twice` is defined twice
__device__ int counter;
__device__ int counter;       // error: `counter` is defined twice
constexpr int size = 1;
constexpr int size = 2;       // error: `size` is defined twice
typedef int Index;
typedef long Index;           // error: `Index` is defined twice
extern "C" __global__ void scale(int) {}
extern "C" __global__ void scale(float) {} // error: `scale` is defined twice

template <class T> struct Traits {};
template <> struct Traits<long> { int a; };
template <> struct Traits<decltype(1L)> { int a; }; // error: `Traits` is defined twice
template <class T> __device__ int width();
template <> __device__ int width<int>() { return 4; }
template <> __device__ int width<signed>() { return 4; } // error: `width` is defined twice
struct Members {
    __device__ void set(int);
    __device__ void set(const int); // error: `set` is declared twice
};
template <class T> struct Slot {
    __device__ void put(int) {}
    __device__ void put(T) {}       // error: `put` is declared twice
};
__device__ Slot<int> slot;
struct Outside { __device__ void run(); };
__device__ void Outside::run() {}
__device__ void Outside::run() {}   // error: `run` is defined twice

// These differ.
template <> struct Traits<long long> { int a; };
template <class... T> struct Signal { void operator()(T...); void operator()(T...) const; };
Signal<int> changed;
struct Overloads {
    __device__ void get() &, get() &&, get(long) const, get(long), get(long, ...);
    __device__ operator int();
    __device__ operator long();
    template <class T> __device__ void put(T);
    __device__ void put(int);
};
template <> __device__ void Overloads::put(int) {}
__device__ void Overloads::put(int) {}
__device__ void Overloads::get() & {}
__device__ void Overloads::get() && { misspelt(); } // error: misspelt
__device__ Overloads::operator int() { return 1; }
__device__ Overloads::operator long() { return 2; }

// All these may be repeated.
struct Once;
struct Once {};
struct Once;
typedef int Same;
typedef signed Same;
extern __device__ int announced;
__device__ int announced = 1;
typedef void Callback();
Callback hook;
Callback hook;

__global__ void locals(int *p) {
    int p;                    // error: `p` is defined twice
    int x;
    { int x; }
    for (int i = 0; int left = 4 - i; i++) {}
    for (int i = 0; i < 4; i++) {}
    float x;                  // error: `x` is defined twice
}
__global__ void labels() {
again:
again:;                       // error: `again` is defined twice
}

template <class T> __global__ void staged() {
    extern __shared__ T stage[]; // error: has elements of `float` here, and of `int` elsewhere
}
template __global__ void staged<int>();
template __global__ void staged<float>();
namespace other {
__global__ void staged() { extern __shared__ double stage[]; }
}
