// A compiler looks up the names in a declaration even if nothing uses it.

//--- a_type_that_came_late --cuda=12.9
void prototype(int, const cudaEmulationStrategy); //~ old-toolkit sm_75, sm_80
void with_default(int strategy = CUDA_EMULATION_STRATEGY_EAGER); //~ old-toolkit sm_75, sm_80
typedef void (*Callback)(cudaEmulationStrategy); //~ old-toolkit sm_75, sm_80
struct Settings {
    cudaEmulationStrategy strategy; //~ old-toolkit sm_75, sm_80
    void set(cudaEmulationStrategy to); //~ old-toolkit sm_75, sm_80
};
template <class T> void choose(T, cudaEmulationStrategy *strategy) {} //~ old-toolkit sm_75, sm_80
template <cudaEmulationStrategy S> struct Plan; //~ old-toolkit sm_75, sm_80
enum { Eager = CUDA_EMULATION_STRATEGY_EAGER }; //~ old-toolkit sm_75, sm_80

//--- the_device_pass_skips_the_body_of_a_template --cuda=12.9
template <class T> __device__ void choose(T) { cudaEmulationStrategy strategy; }
template <class T> struct Plan { int n; __device__ Plan() : n(CUDA_EMULATION_STRATEGY_EAGER) {} };

//--- a_name_that_the_user_supplies --cuda=12.9
typedef int cudaEmulationStrategy;
enum { first, CUDA_EMULATION_STRATEGY_EAGER, last };
void choose(cudaEmulationStrategy strategy = CUDA_EMULATION_STRATEGY_EAGER);
template <class surface> struct Painter { surface canvas; int texture, twice = 2 + texture; };

//--- a_type_that_a_target_lacks
#include <mma.h>
namespace wmma = nvcuda::wmma;
template <class T> __device__ void load(T, wmma::precision::tf32 *tag); //~ unavailable sm_75
#if __CUDA_ARCH__ >= 800
template <class T> __device__ void guarded(T, wmma::precision::tf32 *tag) {}
#endif

//--- a_guarded_mention_goes_with_its_function
#include <mma.h>
#if __CUDA_ARCH__ >= 800
template <class T> __device__ void guarded(T, nvcuda::wmma::precision::tf32 *tag) {}
#else
template <class T> __device__ void unguarded(T, nvcuda::wmma::precision::tf32 *tag) {} //~ unavailable sm_75
#endif

//--- a_class_behind_a_guard
#if __CUDA_ARCH__ >= 800
struct Pipeline {};
#endif
__device__ void advance(Pipeline &pipeline); //~ invalid-code sm_75

//--- guarded_names_in_a_class_template
namespace arch {
#if __CUDA_ARCH__ >= 800
struct Ampere {};
#endif
}
#if __CUDA_ARCH__ >= 800
constexpr int stages = 3;
struct Mma {};
#endif
template <class T> struct Ring { T slots[stages]; }; //~ invalid-code sm_75
template <class T> struct Tagged { arch::Ampere tag; }; //~ invalid-code sm_75
template <class T> struct Product : Mma {}; //~ invalid-code sm_75

//--- words_that_are_declared_in_odd_places
struct Vector : float3 { float sum = x + y; __device__ void scale(decltype(z) by); };
__device__ void Vector::scale(decltype(x) by) {}
struct Later { __device__ int f(int a = member + 1); static const int member = 1; };
namespace a::b::c { struct Inner; }
namespace a::b { __device__ void take(c::Inner &inner); }
__device__ void introduce(struct Opaque *first), use(Opaque *again);
typedef void (Handler)(int);
[[deprecated("slow"), gnu::noinline]] __device__ void install(Handler *handler);
template <template <class> class Box, int... Sizes> struct Shelf { Box<int> boxes[sizeof...(Sizes)]; };
template <class pack> struct Head { typename pack::first_type first; };
enum Level : unsigned { low = 1, high = low + 1 };
constexpr int one = 1, two{2}, three = one + two;
