// Rules on which libraries' traits and constraints turn.
template <class T> T &&declval() noexcept;

// Assignment and triviality go by the member that overload resolution picks.
struct NoMove { NoMove &operator=(const NoMove &) = default; NoMove &operator=(NoMove &&) = delete; };
CHECK(__is_assignable(NoMove &, const NoMove &) && !__is_assignable(NoMove &, NoMove));
struct OwnMove { OwnMove(const OwnMove &) = default; OwnMove(OwnMove &&); };
struct HoldsOwnMove { OwnMove part; };
CHECK(__is_trivially_constructible(OwnMove, const OwnMove &) && !__is_trivially_constructible(OwnMove, OwnMove));
CHECK(__is_trivially_constructible(HoldsOwnMove, const HoldsOwnMove &));
CHECK(!__is_trivially_constructible(HoldsOwnMove, HoldsOwnMove));
union EitherMove { OwnMove part; int other; };
CHECK(__is_trivially_constructible(EitherMove, const EitherMove &));
template <class T> concept Made = requires { T(); };
template <class T, class U> concept Casts = requires { static_cast<T>(declval<U>()); };
struct OwnAssign { OwnAssign &operator=(const OwnAssign &); OwnAssign &operator=(OwnAssign &&) = default; };
CHECK(__is_trivially_assignable(OwnAssign &, OwnAssign) && !__is_trivially_assignable(OwnAssign &, OwnAssign &));
struct Abstract { virtual int f() = 0; };
CHECK(!__is_constructible(Abstract) && !__is_convertible(Abstract, Abstract));
CHECK(!Made<Abstract> && !Casts<Abstract, Abstract> && !Casts<int &, int> && Casts<const int &, int>);
struct Throws { Throws() = default; ~Throws() noexcept(false) {} };
CHECK(!__is_nothrow_constructible(Throws) && !noexcept(Throws()));
struct Risky { Risky() noexcept(false); };
struct StartsRisky { Risky part = Risky(); StartsRisky() = default; };
CHECK(!__is_nothrow_constructible(StartsRisky));
union Nothing {};
CHECK(!__has_unique_object_representations(Nothing));
CHECK(!__is_constructible(int &, int));
class Private { Private &operator=(const Private &); };
CHECK(!__is_assignable(Private &, const Private &));

// What is not evaluated is not copied for `...`.
struct Unique { Unique(const Unique &) = delete; };
char anything(...);
SAME(decltype(anything(declval<Unique &>())), char);

// A class keeps its qualifiers as a value.
struct Plain {};
using Fixed = const Plain;
SAME(decltype(Fixed{}), const Plain);

// A parameter that deduces nothing does not spoil the order of templates.
template <class T> struct List { using Element = T; };
template <class C> char first(C &, typename C::Element);
template <class T> long first(List<T> &, T);
SAME(decltype(first(declval<List<int> &>(), 1)), long);

// A specialisation has a result of its own.
namespace outer { inline namespace inner { template <class T> constexpr auto unit() { return 'c'; } } }
template <> constexpr auto outer::unit<int>() { return 1L; }
SAME(decltype(outer::unit<int>()), long);

constexpr int zero = 0;
template <class T> constexpr T *address(T &object) { return __builtin_addressof(object); }
CHECK(address(zero) == &zero);

// Pointers to members are equal or not, and have no order.
template <class T, class U> concept Ordered = requires(T a, U b) { a < b; };
template <class T, class U> concept Comparable = requires(T a, U b) { a == b; b == a; };
CHECK(!Ordered<int Plain::*, int Plain::*>);
CHECK(Comparable<int (Plain::*)(), int (Plain::*)() noexcept>);
SAME(decltype(true ? declval<int Plain::*>() : declval<const int Plain::*>()), const int Plain::*);

// A member initialiser may name another member, also for a host that builds an array of them.
template <class T> struct Range { List<T> data; const List<T> *end{&data}; constexpr int size() const { return 1; } int count{size()}; };
void ranges() { Range<int> one{}; const Range<char> two{{}}; auto three = Range<long>{}; }

// Only a structural type can be a template argument.
class Hidden { int value = 0; };
template <auto V> struct Constant { using Value = decltype(V); };
template <class T> concept Wraps = requires { typename Constant<T{}>; };
CHECK(Wraps<Plain> && !Wraps<Hidden>);

// Literals: too long for any type, and with the standard library's suffixes.
template <char... C> constexpr int operator""_digits() { return sizeof...(C); }
CHECK(123456789012345678901234567890_digits == 30);
constexpr int operator""ms(unsigned long long count) { return count * 2; }
constexpr int operator""if(long double) { return 7; }
CHECK(4ms == 8 && 3.0if == 7);

// A constructor's guide knows the class by its own name, also if the class is defined out of line.
template <class T> struct Context { Context(T, List<Context>); };
SAME(decltype(Context{1, declval<List<Context<int>>>()}), Context<int>);
struct Layout { template <class E> struct Mapping; };
template <class E> struct Layout::Mapping { Mapping(const E &); };
SAME(decltype(Layout::Mapping{Plain{}}), Layout::Mapping<Plain>);

// A member hides a type only from where it is declared.
struct day {};
struct Date { constexpr Date(const day &) {} constexpr ::day day() const { return {}; } };
CHECK((Date(day{}), true));

// Two bases that fit deduce nothing.
struct Both : List<int>, List<char> {};
template <class T> void element(const List<T> &);
template <class T> concept HasElement = requires(T list) { element(list); };
CHECK(HasElement<List<int>> && !HasElement<Both>);

struct Gap { int : 0; };
CHECK(sizeof(Gap) == 1);

// A string literal may be the argument of its operator's template.
template <unsigned N> struct Letters {
    char first;
    constexpr Letters(const char (&text)[N]) : first(text[0]) {}
};
template <Letters Text> constexpr char operator""_initial() { return Text.first; }
static_assert("ab"_initial == 'a');
