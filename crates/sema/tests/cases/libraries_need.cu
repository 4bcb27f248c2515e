// Rules of C++ that real libraries turned out to rest on.
template <class T> __global__ void kernel(T *) {}
template <class T> void launch() { kernel<<<1, 1>>>((T *)nullptr); }

// A friend that is only declared is found by its arguments, and is its namespace's function.
struct Key {
    friend char operator<=(const Key &, const Key &);
    friend constexpr int weigh(Key);
};
constexpr int weigh(Key) { return 7; }
SAME(decltype(Key() <= Key()), char);
CHECK(weigh(Key()) == 7);

// In an implied guide, `T&&` of the class's own parameter does not forward.
template <class F> struct Holder { Holder(const F &); Holder(F &&); };
extern Key key;
SAME(decltype(Holder(key)), Holder<Key>);

// An heir makes a protected member public.
struct Base { protected: static constexpr int width() { return 2; } };
struct Heir : Base { using Base::width; };
CHECK(Heir::width() == 2);

// A conversion template that deduces nothing serves a built-in operator.
template <class T> struct Result { template <int = 0> constexpr operator T() const { return 3; } };
CHECK(Result<int>() == 3);

// An empty pack of values does not match a template of types.
template <class... T> struct List {};
template <class L> constexpr int kind = 0;
template <template <class...> class L, class... T> constexpr int kind<L<T...>> = 1;
template <template <class U, U...> class L, class T, T... V> constexpr int kind<L<T, V...>> = 2;
CHECK(kind<List<int>> == 1);

// A pattern over an empty pack is never substituted.
template <int> int element(int);
template <class T, int... I> void expand(T whole) { int all[] = {0, element<I>(whole.missing)...}; }

template <class F> void call(const F &function) { function(); }
template <class T> struct Thrown { ~Thrown() { launch<T>(); } };
template <class T> auto deduced() { launch<T>(); return 1; }

void host(int count) {
    expand(Key());
    call(launch<char>);
    short variable_length[count] = {0};
    kernel<<<1, 1>>>(variable_length);
    (void)sizeof(deduced<long>());
    throw Thrown<float>();
}
// kernels: kernel<char> kernel<short> kernel<long> kernel<float>

// Deduction allows for a qualification conversion, at any depth and for members.
template <class T> T deep(const T *const *);
template <class C, class T> T member(const T C::*);
struct Fields { float first; };
SAME(decltype(deep((long **)nullptr)), long);
SAME(decltype(member(&Fields::first)), float);

// Type names are cut out of the function's own.
namespace named { template <class T> struct Box; enum class Side { left, right }; }
constexpr bool ends(const char *text, int length, const char *end, int count) {
    for (int i = 1; i <= count; ++i) if (text[length - i] != end[count - i]) return false;
    return true;
}
template <class T, named::Side S> constexpr bool spells() {
    constexpr char end[] = "[with T = const named::Box<int> *; named::Side S = named::Side::right]";
    return ends(__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__, end, sizeof end);
}
CHECK(spells<const named::Box<int> *, named::Side::right>());

// The members of an anonymous union are their owner's to destroy.
struct Owned { __device__ ~Owned() {} };
struct Maybe { union { Owned value; }; __device__ Maybe() {} __device__ ~Maybe() { value.~Owned(); } };
__device__ void hold() { Maybe maybe; }

// The template arguments of a base bring no namespace.
namespace far { struct Tag; template <class T> char pick(T); }
namespace near { template <class T> struct Root {}; struct Leaf : Root<far::Tag> {}; template <class T> long pick(T); }
SAME(decltype(pick(near::Leaf())), long);

// These dots expand nothing.
template <class T> struct First { constexpr T operator()(T first, const T &...) const { return first; } };
CHECK(First<int>()(1, 2, 3) == 1);

// `extent<0>` is neither a parameter's name nor a type, so this declares a variable.
template <int> constexpr int extent(int) { return 4; }
struct Buffer { Buffer(unsigned long); int size(); };
using Count = unsigned long;
int sized(int layout) { Buffer buffer(Count(extent<0>(layout))); return buffer.size(); }

// A lambda in a template is not called from a dropped branch.
template <bool Has> void fill(Key key) {
    auto set = [](auto &it) { it.absent = 1; };
    if constexpr (Has) set(key);
}
template void fill<false>(Key);

// The members of an explicit specialisation are defined without a `template <>` for the class.
template <class T, class = void> struct Widen;
template <> struct Widen<int> {
    template <class To> static __device__ constexpr int to(To *);
    template <class To> static __device__ constexpr int from(To *) { return To::missing; }
};
template <class To> __device__ constexpr int Widen<int>::to(To *) { return 1; }
template <> __device__ constexpr int Widen<int>::from<char>(char *) { return 2; }
static_assert(Widen<int>::to<char>(nullptr) + Widen<int>::from<char>(nullptr) == 3);
static_assert(__atomic_always_lock_free(sizeof(long), 0));

// A private class may be defined outside its class.
class Handle { struct Detail; public: __device__ int get(); };
struct Handle::Detail { int value; };
__device__ int Handle::get() { return Detail{1}.value; }
