// A typedef or `decltype` may give a function its type.
namespace shapes { struct Point { int x; }; typedef int Measure(Point); }
using Measure = shapes::Measure;
__device__ Measure width, height;
__device__ decltype(width) depth;
typedef void Kernel(int *);
__global__ Kernel fill;
void launch() { fill<<<1, 1>>>(nullptr); }
__global__ void fill(int *out) { *out = width({1}) + height({2}) + depth({3}); }
__device__ int width(shapes::Point p) { return p.x; }
__device__ int height(shapes::Point p) { return p.x; }
__device__ int depth(shapes::Point p) { return p.x; }
int on_host() { Measure area; return area({4}); }
Measure only_on_host;
__global__ void misuse(int *out) { *out = only_on_host({5}); } // error: host function

template <class T> using Unary = T(T);
__device__ Unary<int> negate; // unresolved: through a member typedef or a template

// A typedef of `void` stands for no parameters.
typedef void Nothing;
constexpr int answer(Nothing);
constexpr int answer() { return 42; }
static_assert(answer() == 42);

// `auto` inside a declarator.
struct Cell { short value; long scaled(int); };
char letters[3];
float halve(int);
auto (*to_function)(int) = halve;
auto (&to_array)[3] = letters;
auto Cell::*to_field = &Cell::value;
auto (Cell::*to_method)(int) = &Cell::scaled;
CHECK(__is_same(decltype(to_function), float (*)(int)) && __is_same(decltype(to_array), char (&)[3]));
CHECK(__is_same(decltype(to_field), short Cell::*) && __is_same(decltype(to_method), long (Cell::*)(int)));

short decltype(Cell())::*of_computed_class = &Cell::value;
CHECK(__is_same(decltype(of_computed_class), short Cell::*));
CHECK(alignof(Cell[]) == 2);

// The length of a new array may come from a typedef or from its initialiser.
typedef int Triple[3];
CHECK(__is_same(decltype(new Triple), int *) && __is_same(decltype(new int[][2]{1, 2, 3}), int (*)[2]));

struct Padded { char bits : 12; }; // unresolved: wider than their type
__global__ void use(Padded *p) { p->bits = 1; }

// A member variable template may be defined and specialised outside its class.
template <class U> struct Limits { template <class T> static const T most; };
template <class U> template <class T> constexpr T Limits<U>::most = sizeof(U);
struct Units { template <class T> static constexpr T one = 1; };
template <class T> constexpr T Units::one;
template <> constexpr int Units::one<int> = 2;
template <class T> constexpr T *Units::one<T *> = nullptr;
CHECK(Limits<short>::most<int> == 2 && Units::one<int> == 2 && Units::one<char> == 1 && !Units::one<int *>);
