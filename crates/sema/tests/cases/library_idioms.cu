// Valid code as header libraries write it.

// A dependent name without `typename` is a value, so this is a cast.
template <bool Value> struct Bool { static constexpr bool value = Value; };
template <class T> using HasBit = Bool<bool(T::flags & T::mask) && bool(T::flags &T::mask)>;
enum { bit = 2 };
template <class T, int Set = int(T::flags &bit)> struct Bits : Bool<Set != 0> {};
struct Flagged { enum { flags = 3, mask = 1 }; };
static_assert(HasBit<Flagged>::value && Bits<Flagged>::value);

// A function's name brings its parameters' namespaces to argument-dependent lookup.
namespace detail { struct Buffer; constexpr int report(void (*)(Buffer &)) { return 1; } }
void format(detail::Buffer &);
static_assert(report(format));

// A value does not hide a namespace from `::`.
namespace align { enum type { left, right }; }
template <align::type align> constexpr bool is_left() { return align == align::left; }
static_assert(is_left<align::left>());

// An alias template is not declared in its own pattern.
template <class T, class U> using second = U;
struct Bound { template <class T> using second = second<T, char>; };
static_assert(sizeof(Bound::second<int>) == 1);

// Nor is anything else before its point of declaration.
constexpr int depth = 3;
typedef char Byte;
struct Plain { int x; };
template <class T> struct Boxed { T x; };
template <template <class...> class F, class... T> struct Deferred { using type = F<T...>; };
namespace inner {
template <class T, class U> using second = Deferred<second, T, U>;
template <class T = Boxed<char>> struct Boxed { T boxed; };
enum { depth = depth + 1 };
enum class Byte : Byte { zero };
Plain Plain;
}
static_assert(sizeof(inner::second<int, short>::type) == 2 && sizeof(inner::Boxed<>().boxed.x) == 1);
static_assert(inner::depth == 4 && sizeof(inner::Byte) == 1 && sizeof(inner::Plain.x) == 4);

// An instance stands for its template only inside itself.
template <class T> constexpr int kind_of() { return 1; }
template <template <class> class T> constexpr int kind_of() { return 2; }
template <template <class> class T> constexpr int only_templates() { return 3; }
template <class T> struct Own { static constexpr int value = only_templates<Own>(); };
static_assert(kind_of<Boxed<int>>() == 1 && kind_of<Boxed>() == 2 && Own<int>::value == 3);

template <bool More> struct Last { template <class T> using type = T; };
template <> struct Last<true> { template <class, class... T> using type = typename Last<(sizeof...(T) > 1)>::template type<T...>; };
static_assert(sizeof(Last<true>::type<int, int, char>) == 1);

// A class template is declared in its own base clause.
namespace letter {}
namespace parsers {
template <class, class> struct Base {};
template <class T> struct letter : Base<letter<T>, T> {};
}
parsers::letter<int> parser;

// An object is called through the best pointer to a function that it converts to.
template <class T> struct Leaf { using F = T (*)(T); operator F() const; };
struct Leaves : Leaf<char>, Leaf<double> {};
static_assert(sizeof(Leaves()('a')) == 1 && sizeof(Leaves()(1.f)) == 8);

// A conversion template takes the other operand's pointer type.
struct AnyPointer { template <class T> operator T *() const; };
bool is_same(void *pointer) { return AnyPointer() == pointer; }

// A static local may be initialised from `this`.
struct Counter { int start; int next() { static int count = this->start + start; return count++; } };

// Operators that are words keep their spelling inside macro calls.
#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(text) QUOTE(text)
#define SAME(text) text
static_assert(EXPAND_AND_QUOTE(xor)[0] == 'x' && SAME(SAME(1 and not 0)));

// A class may be declared in passing.
typedef struct Node *Link;
Node *head;
struct Node { int value; };
namespace c_api { void open(struct Stream *); }
c_api::Stream *stream;
template <class Tag> struct Info;
typedef Info<struct line_> Line;
template <> struct Info<line_> {};
static_assert(sizeof(Line) == 1 && __is_same(Link, Node *));

// Qualified lookup takes the functions of all nominated namespaces.
namespace outer {
namespace pairs { constexpr int distance(int, int) { return 2; } }
namespace ranges { constexpr int distance(int) { return 1; } }
using namespace pairs;
using namespace ranges;
}
static_assert(outer::distance(0) + outer::distance(0, 0) == 3);

// A parameter hides nothing in a result type that stands before it.
struct Property { using prop = int; template <class U> static Bool<sizeof(prop) == 4> get(U &prop); };
char letter_of;
static_assert(decltype(Property::get(letter_of))::value);

// The default of a value parameter is an expression, even if it could be a type.
template <class T> using Int = int;
template <class T, int N = Int<T>()> constexpr int defaulted(T) { return N; }
static_assert(defaulted(1) == 0);

// A pointer's qualifiers are not weighed against a reference's.
template <class T> int by(T *);
template <class T> char by(T &);
const int *pointer;
static_assert(sizeof(by(pointer)) == 4);

// Conversion templates are ordered.
struct Parts { template <class T> operator T() const = delete; template <class T> operator Leaf<T>() const; };
Leaf<int> leaf = Parts();

// A conversion function that is named must exist.

template <class T> auto unnamed(T it) -> decltype(it.operator long(), 0);
char unnamed(...);
static_assert(sizeof(unnamed(Flagged())) == 1);

// Double braces do not make a class in order to copy it.
struct Text { Text(const char *); };
struct Entry { Entry(Text, Text); };
struct Table { Table(Entry); };
struct Range { Range(const char *, const char *); };
int configure(const Table &);
char configure(const Range &);
static_assert(sizeof(configure({{"key", "value"}})) == 4);

// The type of a value deduces other parameters.
template <auto Next> struct Queue;
template <class Item, Item *Item::*Next> struct Queue<Next> { Item first; };
struct Task { Task *next; };
static_assert(sizeof(Queue<&Task::next>) == 8);

// A built-in operator takes the conversion that binds its object best.
struct Both { operator Task *(); operator const Task *() const; };
void clear(Both both) { (*both).next = nullptr; }

// A definition outside the class may add a default argument.
struct Runner { int run(int, int); int all(); };
int Runner::run(int first, int second = 2) { return first + second; }
int Runner::all() { static auto once = [&] { return run(1); }; return once(); }

// Deduction goes on behind the given elements of a pack.
template <class... T> constexpr int bytes(T...) { return (sizeof(T) + ...); }
static_assert(bytes<char>(1, 2.0) == 9);

// A function with C linkage is the same in every namespace.
extern "C" int from_c(int);
namespace wrapper { extern "C" int from_c(int); }
using namespace wrapper;
int result = from_c(1);

// A block may declare a function ahead of its namespace, and a local is thrown by moving it.
struct Unique { Unique(); Unique(Unique &&); };
void early() { int later(); later(); Unique unique; throw unique; }
int later();

// A specialisation that cannot be named, and the size of `void`, only rule a candidate out.
template <class T> typename T::type well_formed();
template <class T, class = decltype(&well_formed<T>)> int detect(int);
template <class T, int = sizeof(T)> int detect(long);
template <class T> char detect(...);
static_assert(sizeof(detect<void>(0)) == 1);

// A defaulted assignment is `constexpr` by itself.
struct Counted { int copies = 0; constexpr void operator=(const Counted &) { ++copies; } };
struct Holder { Counted counted; Holder &operator=(const Holder &) = default; };
constexpr int assignments() { Holder a, b; a = b; return a.counted.copies; }
static_assert(assignments() == 1);

// A deleted template may have specialisations that are not.
struct Scalar { template <class T> T to() const = delete; };
template <> inline int Scalar::to<int>() const { return 1; }
int converted = Scalar().to<int>();

// A specialisation of a member template does not define the plain member of the same name.
struct Options {
    constexpr const char *get(int) const;
    template <class T> constexpr T get(int) const;
};
template <> constexpr bool Options::get<bool>(int) const { return true; }
constexpr const char *Options::get(int) const { return "text"; }
static_assert(Options().get<bool>(0) && Options().get(0)[0] == 't');

// `const` on an alias of an array goes to the elements, also while its length is a parameter.
template <int N, class T> using Grid = T[N][N][2];
template <int N, class T> constexpr int side(const Grid<N, T>) { return N; }
Grid<4, float> grid;
static_assert(side(grid) == 4);

template <class T> struct Bare { static constexpr int rank = 0; };
template <class T> struct Bare<const T> { static constexpr int rank = 1; };
template <class T, unsigned long N> struct Bare<T[N]> { static constexpr int rank = 2; };
template <class T, unsigned long N> struct Bare<const T[N]> { static constexpr int rank = 3; };
static_assert(Bare<const char[3]>::rank == 3 && Bare<char[3]>::rank == 2);

// A conversion function is called by its name, also a base's.
struct Word { constexpr operator int() const { return 1; } constexpr operator bool() const { return false; } };
struct Wider : Word {
    constexpr operator int() const { return Word::operator int() + 1; }
    constexpr operator long() const { return operator int() + 1; }
};
static_assert(Wider().operator long() == 3 && Wider().Word::operator int() == 1);
static_assert((Word().*&Word::operator int)() == 1);

// A length may be an object that converts, or on the host a variable.
struct Two { constexpr operator int() const { return 2; } };
constexpr Two two_words;
static_assert(sizeof(char[two_words]) == 2);
int row_length = 3;
void clear_row() { int row[row_length]; row[0] = 0; }

// A constant is bound by a reference parameter, and read by any other.
const int modulus = 7;
template <const int &M> constexpr const int *place_of() { return &M; }
template <auto M> constexpr int value_of() { return M; }
static_assert(place_of<modulus>() == &modulus && value_of<modulus>() == 7);

// A given argument loses its `const` as a parameter's type.
template <class T, class F> __global__ void apply_to(T *, F) {}
auto &chosen_kernel = apply_to<int, const Two>;

// A template parameter's type chooses among overloads.
constexpr int larger(int, int) { return 1; }
constexpr float larger(float, float) { return 2; }
template <class T, T (*Op)(T, T)> constexpr T combine() { return Op(0, 0); }
template <float (*Op)(float, float)> struct Combiner { static constexpr float value = Op(0, 0); };
static_assert(combine<int, larger>() == 1 && combine<float, &larger>() == 2 && Combiner<larger>::value == 2);

// A constructor template makes no constructor that takes its own class by value.
struct Greedy { Greedy(); Greedy(Greedy &); template <class T> Greedy(T); };
struct HoldsGreedy { Greedy part; HoldsGreedy(int); HoldsGreedy() : HoldsGreedy(1) {} };

// An alias that defines a type declares its tag and its enumerators too.
using Order = enum Order { relaxed = 1, strict };
using Pair = struct PairTag { int first; };
using Cells = const struct Cell { char c; } *[2];
using Side = enum { port, starboard };
template <int N> struct Ship { using Deck = enum DeckTag { low = N, high }; static constexpr int top = high; };
constexpr int count_locally() { using Count = enum { zero, one, two }; using Box = struct BoxTag { int n; }; return BoxTag{two}.n; }
static_assert(strict == 2 && PairTag{3}.first == 3 && sizeof(Cell) == 1 && starboard == 1);
static_assert(Ship<4>::top == 5 && Ship<7>::DeckTag::low == 7 && count_locally() == 2);
static_assert(__is_same(Pair, PairTag) && __is_same(Cells, const Cell *[2]));
