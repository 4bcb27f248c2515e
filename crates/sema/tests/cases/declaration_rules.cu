struct Base { virtual void f(int); virtual void g() final; void plain(); virtual ~Base(); };
struct Middle : Base { void f(int); };
struct Right : Middle { void f(int) override; ~Right() override; };
struct Other : Base { void f(long) override; }; // error: overrides nothing
struct Hiding : Base { void plain() override; }; // error: overrides nothing
struct Again : Middle { void g(); }; // error: that is `final`
struct Lone { void f() final; }; // error: is not virtual
struct Leaf final {};
struct Twig : Leaf {}; // error: cannot be a base
struct Orphan : Nowhere {}; // error: `Nowhere`
struct OnDevice { __device__ virtual void f() {} };
struct OnHost : OnDevice { void f() {} }; // error: must be `__device__`
struct Twice { int x; float x; }; // error: another member named `x`

enum Colour { red };
enum Light { red }; // error: `red` is defined twice
enum Stutter { echo, echo }; // error: `echo` is defined twice
enum class Scoped { red };
enum Colour { green }; // error: `Colour` is defined twice
template <class T> struct Box {};
template <class T> struct Box {}; // error: `Box` is defined twice
__device__ void both() {}
void both() {} // error: `both` is defined twice

__device__ thread_local int each; // error: no `thread_local`
__shared__ __constant__ int torn; // error: only one memory space
__managed__ const int fixed = 1; // error: cannot be constant
struct Holder { static __device__ int x; }; // error: cannot have a memory space
void on_host() { thread_local int fine; }

struct Pair { int a, b; };
__device__ int nothing() { return; }
__global__ void body(int *p, Pair *q) {
    __device__ __shared__ int fine;
    thread_local int own; // error: no `thread_local`
    __constant__ int table; // error: must be `static`
    q[0] = Pair{.a = 1, .b = 2};
    q[1] = Pair{.b = 1, .a = 2}; // error: order of the members
    switch (*p) { default: break; default: break; } // error: another `default`
}

__global__ void jumps(int *p) {
    int early = 0;
back:
    if (*p) goto past; // error: passes the initialiser of `late`
    if (p[1]) goto beside;
    { int inner = 1; if (inner) goto beside; }
    int bare;
beside:
    int late = 1;
    if (p[2]) goto back;
    if (p[3]) goto past;
past:;
}

template <class T> struct Wrap {};
template <class T> __global__ void take() {}
template <class... T, class U> __global__ void packed(U) {} // error: last template parameter
enum { nameless }; // error: without a name
void launch() {
    enum Local { one }; // error: local to a host function
    take<Wrap<Wrap<Wrap<Wrap<Wrap<Local *>>>>>><<<1, 1>>>();
    take<decltype(nameless)><<<1, 1>>>();
    packed<<<1, 1>>>(0);
}

__device__ void twice(int a, int a) {} // error: two parameters
__global__ void constants(const int *p, const Pair &pair) {
    const int unset; // error: needs an initialiser
    static_cast<int &>(*p); // error: cannot be cast
    static_cast<Pair &>(pair); // error: cannot be cast
    reinterpret_cast<float *>(p); // error: cannot be cast
    static_cast<void *>(p); // error: cannot be cast
    static_cast<float &&>(*p), (float *)p, const_cast<int *>(p), reinterpret_cast<const float *>(p);
}

struct Extent { int width, height; };
auto [global_width, global_height] = Extent{1, 2};
int global_area = global_width * global_height;
