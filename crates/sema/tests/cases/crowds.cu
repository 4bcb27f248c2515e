// Many declarations of one name are found through an index, with the results of a plain search.
#define TEN(make, tens) make(tens##0) make(tens##1) make(tens##2) make(tens##3) make(tens##4) \
    make(tens##5) make(tens##6) make(tens##7) make(tens##8) make(tens##9)
#define SIXTY(make) TEN(make, 1) TEN(make, 2) TEN(make, 3) TEN(make, 4) TEN(make, 5) TEN(make, 6)

template <int N, class T = int> struct Table { static constexpr int value = 0; };
template <int N> struct Table<N, char> { static constexpr int value = -1; };
template <> struct Table<5>;
#define ROW(n) template <> struct Table<n> { static constexpr int value = n; };
SIXTY(ROW)
static_assert(Table<7>::value == 0 && Table<42>::value == 42 && Table<42, char>::value == -1);
void read_all(int (&rows)[Table<8>::value + 1]) { auto local = [] { return Table<9>::value; }; }
template <> struct Table<5> { static constexpr int value = 55; };
template <> struct Table<43, char> { static constexpr int value = -43; };
static_assert(Table<5>::value == 55 && Table<43, char>::value == -43 && Table<69>::value == 69);

#define UNIT(n) struct Unit##n { constexpr int scale() const; }; \
    constexpr int Unit##n::scale() const { return n; } \
    constexpr int operator+(Unit##n, const Unit##n &) { return 2 * n; } \
    constexpr int operator-(Unit##n, Unit##n) { return -n; }
SIXTY(UNIT)
struct Heir : Unit20 {};
struct Own { constexpr int operator-(Own) && { return 1; } };
constexpr int operator-(const Own &, Own) { return 2; }
static_assert(Unit10() - Unit10() == -10 && Unit69() + Unit69() == 138 && Heir() - Heir() == -20);
static_assert(Own() - Own() == 1);

struct Aliased { constexpr int scale() const; template <class T> constexpr int scale(T) const; };
using Alias = Aliased;
constexpr int Alias::scale() const { return 1; }
template <class T> constexpr int Alias::scale(T) const { return 2; }
template <int N> struct Generic { constexpr int scale() const; };
template <int N> constexpr int Generic<N>::scale() const { return N; }
template <> constexpr int Generic<4>::scale() const { return 40; }
static_assert(Unit33().scale() == 33 && Aliased().scale() == 1 && Aliased().scale('a') == 2);
static_assert(Generic<3>().scale() == 3 && Generic<4>().scale() == 40);
