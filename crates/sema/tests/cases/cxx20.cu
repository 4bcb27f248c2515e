// Concepts, with subsumption, and requires-expressions.
template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Tiny = Small<T> && sizeof(T) == 1;
template <class T, class U> concept Same = __is_same(T, U);
template <class T> constexpr int rank(T) { return 0; }
template <Small T> constexpr int rank(T) { return 1; }
constexpr int rank(Tiny auto) { return 2; }
CHECK(rank(1.0) == 0 && rank(1) == 1 && rank('a') == 2);
template <class T> concept Sums = requires(T a) { { a + a } noexcept -> Same<int>; requires Small<T>; };
CHECK(Sums<char> && !Sums<float> && !Sums<int *>);
template <class T> struct Cell {
    constexpr int size() const requires Small<T> { return 1; }
    constexpr int size() const { return 2; }
};
CHECK(Cell<int>().size() == 1 && Cell<double>().size() == 2);
template <class T> constexpr bool is_tiny = false;
template <Tiny T> constexpr bool is_tiny<T> = true;
CHECK(is_tiny<bool> && !is_tiny<int>);

// Objects as template arguments.
struct Shape { int rows, columns; };
template <Shape S> struct Tile { static constexpr int area = S.rows * S.columns; };
CHECK(Tile<Shape{2, 3}>::area == 6);
SAME(Tile<Shape{2, 3}>, Tile<Shape{1 + 1, 3}>);
CHECK(!__is_same(Tile<Shape{2, 3}>, Tile<Shape{3, 2}>));

// Rewritten and defaulted comparisons.
struct Level {
    int height;
    constexpr int operator<=>(int other) const { return height - other; }
    constexpr bool operator==(int other) const { return height == other; }
};
CHECK(Level{1} < 2 && 2 > Level{1} && 1 == Level{1} && 3 != Level{1});
struct Pair { int a, b[2]; bool operator==(const Pair &) const = default; };
CHECK(Pair{1, {2, 3}} == Pair{1, {2, 3}} && Pair{1, {2, 3}} != Pair{1, {2, 4}});

// Deduction for aggregates and aliases, and brackets for aggregates.
template <class A, class B> struct Both { A first; B second; };
template <class B> using WithInt = Both<int, B>;
SAME(decltype(Both{'a', 1.0}), Both<char, double>);
SAME(decltype(WithInt{1, 2.0f}), Both<int, float>);
CHECK(Shape(4, 5).columns == 5);

enum class Mode { fast, exact };
constexpr Mode exact_mode() { using enum Mode; return exact; }
CHECK(exact_mode() == Mode::exact);

template <bool B> struct Maybe { explicit(B) Maybe(int); };
template <class T> concept FromInt = requires(void take(T)) { take(1); };
CHECK(FromInt<Maybe<false>> && !FromInt<Maybe<true>>);

struct Empty {};
struct Packed { [[no_unique_address]] Empty tag; int value; };
CHECK(sizeof(Packed) == 4);

consteval int square(int x) { return x * x; }
constinit int nine = square(3);
CHECK(square(4) == 16);
CHECK(__cpp_concepts >= 201907 && __cpp_impl_three_way_comparison >= 201907);

template <Small T> __global__ void narrow(T) {}
void host() {
    narrow<<<1, 1>>>(1);
    narrow<<<1, 1>>>(1.0); // error: `narrow`
}
// kernels: narrow<int> late

__global__ void late(int *x) { *x = square(*x); } // error: constant
int at_run_time();
constinit int early = at_run_time(); // error: `constinit`

// A braced list takes its type from the template's parameter.
struct TileShape { int rows, columns; };
template <TileShape Shape> constexpr int tile_cells = Shape.rows * Shape.columns;
static_assert(tile_cells<{2, 3}> == 6 && tile_cells<{.rows = 4, .columns = 2}> == 8);
