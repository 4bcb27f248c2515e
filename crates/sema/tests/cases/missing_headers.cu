#include <deque>
#include <vendor/tensor.h>

struct Mixed { std::deque<int> items; float *data; };
void host_only(vendor::Tensor t) { std::deque<int> v(t.size()); nonsense(v); }

__global__ void fine(float *x) { *x = 1; }
__global__ void doubtful(float *x) { *x = vendor_exp(*x); } // unresolved: `vendor_exp` is not declared

template <class T> __global__ void portable(T *x) { x[threadIdx.x] += sqrtf(2); }
template <class T> __global__ void with_asm(T *x) { asm("pmevent 1;"); }
template <class T> __global__ void with_unknown(T *x) { vendor_add(x); }

void launch(vendor::Tensor t, Mixed m) {
    portable<<<t.blocks(), 32>>>(m.data);
    with_asm<int><<<1, 1, 0, vendor::stream()>>>(t.data<int>());
    vendor::configure(with_asm<char>);        // unresolved: cannot tell which kernels
    portable<<<1, 1>>>(t.data<double>());     // unresolved: cannot tell which kernels
    with_asm<<<1, 1>>>(t.data<double>());     // unresolved: cannot tell which kernels
    with_unknown<<<1, 1>>>(t.data<double>()); // unresolved: cannot tell which kernels
}
// kernels: fine doubtful portable<float> with_asm<int>

// A variable of the same name says nothing about a namespace's template.
int table;
template <class T> struct Handler;
template <class T> struct Handler<vendor::table<int, T>> {};
