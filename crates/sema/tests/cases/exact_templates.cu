// A call that depends on no parameter is bound where the template is defined.
constexpr int pick(double) { return 1; }
template <class T> constexpr int early() { return pick(0); }
constexpr int pick(int) { return 2; }
CHECK(early<int>() == 1);

CHECK(!__is_same(void() noexcept, void()));

template <auto A, auto B> constexpr bool alike = false;
template <auto A> constexpr bool alike<A, A> = true;
CHECK(alike<1, 1> && !alike<1, 1u>);

// Redeclarations are equivalent whatever their parameters are called.
template <int N> struct Number {};
template <int N> constexpr int next(Number<N>, Number<N + 1>);
template <int M> constexpr int next(Number<M>, Number<M + 1>) { return 1; }
template <int N> constexpr int next(Number<N>, Number<N + 2>) { return 2; }
CHECK(next(Number<1>(), Number<2>()) == 1 && next(Number<1>(), Number<3>()) == 2);

// White space says nothing about `<`.
template <class T> constexpr bool below(T a) { return T::limit<2; }
template <class T> constexpr int named() { return T::template get < 2 > (); }
struct Limits { static constexpr int limit = 1; template <int N> static constexpr int get() { return N; } };
CHECK(below(Limits()) && named<Limits>() == 2);

// Access takes part in substitution.
class Closed { int secret; };
struct Open { int secret; };
template <class T> constexpr auto peeks(T *it) -> decltype(void(it->secret), true) { return true; }
constexpr bool peeks(...) { return false; }
CHECK(peeks((Open *)0) && !peeks((Closed *)0));

struct Point { int x, y; constexpr int sum() const { return x + y; } };
constexpr int Point::*second = &Point::y;
CHECK(Point{1, 2}.*second == 2 && (Point{1, 2}.*&Point::sum)() == 3);

struct Root { int value; };
struct Left : virtual Root {};
struct Right : virtual Root {};
struct Diamond : Left, Right {};
CHECK(sizeof(Diamond) == 24);

typedef float Wide __attribute__((aligned(16)));
struct Spaced { char first; Wide second; };
CHECK(sizeof(Spaced) == 32);
