#include <tuple>
#include <type_traits>
#include <utility>

template <class T> struct Rank { static constexpr int value = 0; };
template <class T> struct Rank<T *> { static constexpr int value = 1; };
template <class T> struct Rank<const T *> { static constexpr int value = 2; };
template <class T, unsigned N> struct Rank<T[N]> { static constexpr int value = 10 + N; };
template <class R, class... A> struct Rank<R(A...)> { static constexpr int value = 20 + sizeof...(A); };
template <> struct Rank<void *> { static constexpr int value = 3; };
CHECK(Rank<int>::value == 0 && Rank<int *>::value == 1 && Rank<const int *>::value == 2);
CHECK(Rank<void *>::value == 3 && Rank<char[4]>::value == 14 && Rank<int(char, long)>::value == 22);

template <class T, class = void> struct HasSize : std::false_type {};
template <class T> struct HasSize<T, std::void_t<decltype(std::declval<T>().size())>> : std::true_type {};
struct Sized { int size() const; };
CHECK(HasSize<Sized>::value && !HasSize<int>::value && !HasSize<Rank<int>>::value);

template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0> constexpr int kind(T) { return 1; }
template <class T, std::enable_if_t<!std::is_integral_v<T>, int> = 0> constexpr int kind(T) { return 2; }
CHECK(kind(1) == 1 && kind(1.0f) == 2);

template <class T> constexpr int order(T) { return 0; }
template <class T> constexpr int order(T *) { return 1; }
template <class T> constexpr int order(Rank<T> *) { return 2; }
template <class T, class... Rest> constexpr int order(T, Rest...) { return 3; }
CHECK(order(1) == 0 && order((int *)0) == 1 && order((Rank<int> *)0) == 2 && order(1, 2) == 3);

template <int... N> constexpr int left = (100 - ... - N);
template <int... N> constexpr int right = (N - ... - 100);
CHECK(left<1, 2> == 97 && right<1, 2> == 99 && left<> == 100);

template <size_t... I> constexpr size_t sum(std::index_sequence<I...>) { return (I + ... + 0); }
CHECK(sum(std::make_index_sequence<5>{}) == 10);
CHECK(std::get<1>(std::make_tuple(1, 'b', 2.0)) == 'b');

template <template <class...> class F, class List> struct Apply;
template <template <class...> class F, template <class...> class L, class... T> struct Apply<F, L<T...>> { using type = L<typename F<T>::type...>; };
SAME(Apply<std::add_pointer, std::tuple<int, char>>::type, std::tuple<int *, char *>);

template <class T> struct Outer {
    template <class U> struct Inner;
    template <int N> static constexpr T scaled(T x);
    static const int defined_later;
};
template <class T> template <class U> struct Outer<T>::Inner { using both = std::pair<T, U>; };
template <class X> template <int M> constexpr X Outer<X>::scaled(X x) { return x * M; }
template <class T> const int Outer<T>::defined_later = sizeof(T);
SAME(Outer<int>::Inner<char>::both, std::pair<int, char>);
CHECK(Outer<long>::scaled<3>(4) == 12 && Outer<short>::defined_later == 2);

template <auto V> struct Constant { using type = decltype(V); };
SAME(Constant<'a'>::type, char);
constexpr int twice(int x) { return 2 * x; }
template <int (*F)(int)> constexpr int apply_to_4() { return F(4); }
CHECK(apply_to_4<twice>() == 8);

template <class T> struct Box { T value; constexpr Box(T value) : value(value) {} };
Box(const char *) -> Box<bool>;
SAME(decltype(Box(1.5)), Box<double>);
SAME(decltype(Box("text")), Box<bool>);

template <class T> T &&pass(T &&);
extern int number;
SAME(decltype(pass(number)), int &);
SAME(decltype(pass(1)), int &&);

// A name in a dependent base is not found without `this->`.
constexpr int which() { return 1; }
struct Named { constexpr int which() const { return 2; } };
template <class B> struct Derived : B { constexpr int both() const { return 10 * which() + this->which(); } };
CHECK(Derived<Named>().both() == 12);

// Only an instance shows that these are values.
template <class B> using Truth = std::bool_constant<bool(B::value)>;
CHECK(Truth<Rank<int *>>::value && std::disjunction<std::false_type, std::true_type>::value);
template <class T> constexpr int boxed() { Box<int> box(Rank<T>::value); return box.value; }
CHECK(boxed<void *>() == 3);

// A variable template is one inside its own initialiser.
template <int N> constexpr int factorial = N * factorial<N - 1>;
template <> constexpr int factorial<0> = 1;
static_assert(factorial<5> == 120);
struct Powers {
  template <int N> static constexpr int of_two = 2 * of_two<N - 1>;
};

// Calls with the same argument types share their winner only if nothing else tells them apart.
__device__ char null_or_not(void *);
__device__ long null_or_not(...);
static_assert(sizeof(null_or_not(0)) == 1 && sizeof(null_or_not(1)) == 8 && sizeof(null_or_not(0)) == 1);
static_assert(__is_same(__type_pack_element<1, int, float>, float));

// A lambda's body may be all that names the pack of a fold, and may expand another by itself.
template <int... Weights, class... T> __device__ constexpr int weighed(T... values) {
    int sum = 0;
    ([&] { sum = sum * 10 + Weights * (values + ... + 0); }(), ...);
    ([&] { [&] { sum += sizeof(T) * values * 1000; }(); }(), ...);
    return sum;
}
static_assert(weighed<1, 2, 3>(1, char(1)) == 5246 && weighed<>() == 0);
