// A class's assertions must hold wherever it is instantiated, although no body may name it.
template <class T> struct OfVariable { static_assert(sizeof(T) == 1); }; // error: static assertion
__device__ OfVariable<int> variable[2];
template <class T> struct OfHost { static_assert(sizeof(T) == 1); }; // error: static assertion
OfHost<int> on_host;
template <class T> struct OfField { static_assert(sizeof(T) == 1); }; // error: static assertion
struct Holder { OfField<int> field; };
template <class T> struct OfBase { static_assert(sizeof(T) == 1); }; // error: static assertion
struct Heir : OfBase<int> {};

template <class T> struct OfType { static_assert(sizeof(T) == 1); using type = T; }; // error: static assertion
template <class T> struct OfValue { static_assert(sizeof(T) == 1); enum { value = 1 }; }; // error: static assertion
template <class T> struct OfBound { static_assert(sizeof(T) == 1); enum { value = 1 }; }; // error: static assertion
template <class T> struct Traits {
    using type = typename OfType<T>::type;
    static constexpr int value = OfValue<T>::value;
};
__global__ void __launch_bounds__(OfBound<int>::value) through_traits(Traits<int>::type *out) {
    *out = Traits<int>::value;
}

// None of these instantiates it.
template <class T> struct Never { static_assert(sizeof(T) == 1); enum { value = 1 }; };
using Alias = Never<int>;
extern Never<int> elsewhere;
struct Refers { Never<int> *pointer; static Never<int> member; Never<int> make(); };
template <class T> __device__ int chosen() {
    if constexpr (sizeof(T) == 1) return Never<T>::value;
    return 0;
}
__device__ int choose() { return chosen<int>(); }

// The declarations of its members must be valid too, used or not.
struct Bare {};
struct Incomplete;
template <class T> struct Selector;
template <> struct Selector<float> { using type = int; };
template <class T> struct Lacks { using type = typename T::absent; int x; }; // error: has no member `absent`
template <class T> struct Selects { using type = typename Selector<T>::type; int x; }; // error: incomplete
template <class T> struct Inherits : Selector<T> { enum { value = 1 }; }; // error: incomplete
template <class T> struct Indirect { enum { value = Inherits<T>::value }; };
struct Holds { Incomplete part; }; // error: incomplete
__global__ void members(Lacks<Bare> a, Selects<char> b, Selects<float> c) { c.x = Indirect<long>::value; }

// A compiler tests this while `Derived` is incomplete.
template <class T, class = void> constexpr bool has_tag = false;
template <class T> constexpr bool has_tag<T, typename T::tag> = true;
template <class D, int N> struct Mixin {
    static_assert(!has_tag<D>); // unresolved: static assertion
    static_assert(N == 2);      // error: static assertion
};
struct Derived : Mixin<Derived, 1> { using tag = void; };
