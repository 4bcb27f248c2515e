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
