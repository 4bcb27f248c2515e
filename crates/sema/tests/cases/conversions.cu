// A reference binds to a conversion function's result before it binds to a temporary.
struct Source {
    operator int() &;
    operator int &&() &&;
    operator const int &() &&;
};
static_assert(__is_constructible(const int &, Source) && __is_constructible(int &&, Source));

// Qualifiers may be added below an array.
static_assert(__is_convertible_to(int *(*)[], const int *const (*)[]));
static_assert(__is_convertible_to(int *(*)[2], const int *const (*)[2]));

static_assert(!__is_convertible_to(int *(*)[2], int *(*)[3]));

// nvcc does not overload on the execution space.
namespace library { struct Item {}; template <class T> __host__ __device__ void trade(T &); }
template <class T> void trade(T &);
template <class T> auto probe(T &it) -> decltype(trade(it));
int probe(...);
library::Item item;
static_assert(__is_same(decltype(probe(item)), int));

// `long double` has the host's size.
struct Wide { char first; long double second; };
static_assert(sizeof(Wide) == 32 && alignof(long double) == 16);

// A default member initialiser may point into its aggregate.
struct Cursor { int data[2]; int *end = data + 2; };
__global__ void walks(int *p) { Cursor cursor{{1, 2}}; *p = cursor.end[-1]; }

// A class that is defined later is seen too early, which proves nothing.
struct Late;
static_assert(!__is_assignable(Late &, Late &)); // unresolved: static assertion
struct Late {};

// The largest integers convert to floating point.
static_assert(double(__uint128_t(3) << 126) == 0x3p126);

// nvcc substitutes into the newest candidate first.
template <class T> struct Probe;
template <class T> auto probe_for(T it) -> decltype(find(it));
char probe_for(...);
template <bool Value> struct Answer { static constexpr bool value = Value; };
template <class T> struct Probe : Answer<sizeof(probe_for(T())) == 1> {};
template <bool> struct Needs {};
template <> struct Needs<true> { using type = void; };
struct Thing {};
int find(Thing);
template <class T> typename Needs<sizeof(probe_for(T())) == 1>::type find(T, int = 0);
template <class T> typename Needs<Probe<T>::value>::type find(T, long = 0);
int found = find(Thing());
static_assert(!Probe<Thing>::value);
