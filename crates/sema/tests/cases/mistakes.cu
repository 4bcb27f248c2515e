int host_counter;
int on_host() { return 1; }
__device__ int twice(int x) { return 2 * x; }
__device__ int twice(int y) { return y + y; } // error: defined twice
__host__ __device__ int either() { return on_host(); }

__global__ void k(const int *in, long long *wide) {
    *in = 1;             // error: constant
    float *f = wide;     // error: does not convert
    atomicAdd(wide, 1);  // error: no `atomicAdd` takes
    on_host();           // error: host function
    wide[0] = host_counter; // error: host variable
    later();             // error: `later` is not declared
    break;               // error: not inside a loop
}
__device__ void later() {}

// We may lack what the toolkit has, so this proves nothing.
__device__ void reserved() { __future_intrinsic(); } // unresolved: not declared

struct Hosted { ~Hosted() {} };
__global__ void drop(Hosted *many) { delete[] many; } // error: `Hosted::~Hosted` is a host function

struct Pooled { static __device__ void *operator new[](unsigned long bytes); };
__global__ void make(Pooled **out) { *out = new Pooled[2]; }

__global__ int gives() { return 1; }        // error: must return `void`
__global__ void moved(int &&) {}            // error: rvalue reference
struct Holder { static __global__ void k() {} }; // error: member of a class
__host__ __global__ void both() {}          // error: cannot also be

__constant__ int setting;
__global__ void rules(int *p) {
    __shared__ int total = 0; // error: cannot have an initialiser
    setting = 1;              // error: `__constant__`
    try {} catch (...) {}     // error: cannot catch
    switch (*p) {
    case 1: switch (p[1]) { case 1: case 2:; }
    case 2:
    case 1:;                  // error: another case for 1
    }
}
