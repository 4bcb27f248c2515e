//! Host programs that reach kernel templates through chains of uses, among decoys that instantiate
//! nothing. The generator does not know which kernels a program has: a compiler must say.
//!
//! Each row is a declaration and a statement that uses it.
//!
//! | Hole | Filled with |
//! |---|---|
//! | `$L` | A name that is the row's alone |
//! | `$T` | In the statement, the type that it passes on |
//! | `$N` | In the declaration, a statement that goes on with `T` |
//! | `$F` | A function template of `T` that holds such a statement, and gives an `int` |
//! | `$K` `$A` | An instance of a kernel template, and arguments for it |

use warplens_sim::Random;

/// What a file of these programs must start with. It needs C++20 and `--extended-lambda`.
pub const PRELUDE: &str = "#include <cuda_runtime.h>
template <class T> struct Box { using Item = T; static constexpr int size = sizeof(T); T item; };
template <class... T> struct List {};
template <bool, class T = void> struct If {};
template <class T> struct If<true, T> { using Type = T; };
template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Tiny = Small<T> && sizeof(T) <= 1;
template <class T> constexpr int size_of = sizeof(T);
template <class T> __host__ __device__ constexpr int twice(T x) { return 2 * x; }
struct Shape { int rows, columns; };
enum class Mode { fast, exact };
namespace outer::inner { struct Tag { int id; }; }
extern bool chance;
";

const START_TYPES: &[&str] = &[
    "int",
    "char",
    "float",
    "double",
    "unsigned long",
    "float4",
    "Mode",
    "outer::inner::Tag",
];
const NEXT_TYPES: &[&str] = &["T", "T", "T", "T *", "Box<T>", "List<T, int, T>"];

type Row = (&'static str, &'static str);

#[rustfmt::skip]
const USES: &[Row] = &[
    ("template <class T> void $L() { $N }", "$L<$T>();"),
    ("template <class T> void $L(T *) { $N }", "$L(($T *)nullptr);"),
    ("template <class T> void $L() { $N $N }", "if (chance) $L<$T>();"),
    ("template <class T> void $L() { $N }", "{ auto call = &$L<$T>; (void)call; }"),
    ("template <class T> auto $L() { $N return 1; }", "(void)sizeof($L<$T>());"),
    ("template <class T> struct $L { void run() { $N } void idle() { $N } };", "$L<$T>().run();"),
    ("template <class T> struct $L { static void run() { $N } };", "$L<$T>::run();"),
    ("struct $L { template <class T> void run() { $N } };", "{ $L it; it.template run<$T>(); }"),
    ("template <class T> struct $L { void run(); }; template <class T> void $L<T>::run() { $N }",
     "{ $L<$T> it, *to = &it; to->run(); }"),
    ("template <class T> struct $L { void run() { $N } };",
     "{ auto member = &$L<$T>::run; ($L<$T>().*member)(); }"),
    ("template <class T> struct $L { void operator()() const { $N } };", "$L<$T>{}();"),
    ("template <class T> struct $L { int operator[](int) { $N return 0; } };", "$L<$T>()[1];"),
    ("template <class T> struct $L {}; template <class T> void operator+($L<T>, int) { $N }",
     "$L<$T>() + 1;"),
    ("template <class T> struct $L { friend void operator<<($L, int) { $N } friend void operator>>($L, int) { $N } };",
     "$L<$T>() << 1;"),
    ("template <class T> struct $L { bool operator==(int) const { $N return true; } };",
     "(void)(1 != $L<$T>());"),
    ("template <class T> struct $L { int operator<=>(int) const { $N return 0; } };",
     "(void)(1 < $L<$T>());"),
    ("template <class T> struct $L { Shape *operator->() { $N return nullptr; } };", "$L<$T>()->rows = 1;"),
    ("template <class T> struct $L { void operator=(int) { $N } void operator+=(int) { $N } };",
     "{ $L<$T> it; it = 1; }"),
    ("template <class T> struct $L { operator int() const { $N return 0; } };",
     "{ long number = $L<$T>(); (void)number; }"),
    ("template <class T> struct $L { explicit operator bool() { $N return 0; } };", "if ($L<$T>()) {}"),
    ("struct $L { template <class T> operator T *() { $N return nullptr; } };",
     "{ $T *to = $L(); (void)to; }"),
    ("template <class T> struct $L { $L(int) { $N } $L(char *) { $N } }; template <class T> void $L_take($L<T>) {}",
     "$L_take<$T>(1);"),
    ("template <class T> struct $L { $L() { $N } };", "{ $L<$T> many[2]; }"),
    ("template <class T> struct $L { $L(T *) { $N } };", "{ $L it(($T *)nullptr); }"),
    ("template <class T> struct $L { $L() {} $L(const $L &) { $N } $L($L &&) { $N } };",
     "{ $L<$T> it; auto copy = it; }"),
    ("template <class T> struct $L { ~$L() { $N } };", "{ $L<$T> it; }"),
    ("template <class T> struct $L { ~$L() { $N } };", "delete ($L<$T> *)nullptr;"),
    ("template <class T> struct $L { ~$L() { $N } };", "(void)new $L<$T>;"),
    ("template <class T> struct $L { ~$L() { $N } }; template <class T> struct $L_whole { int id; $L<T> part; };",
     "$L_whole<$T>{1};"),
    ("template <class T> struct $L { $L(int) { $N } }; template <class T> struct $L_heir : $L<T> { using $L<T>::$L; };",
     "{ $L_heir<$T> it(1); }"),
    ("template <class T> struct $L { void operator=(const $L &) { $N } }; template <class T> struct $L_whole { $L<T> part; };",
     "{ $L_whole<$T> a, b; a = b; }"),
    ("template <class T> struct $L { bool operator==(const $L &) const { $N return true; } }; \
      template <class T> struct $L_whole { $L<T> part; bool operator==(const $L_whole &) const = default; };",
     "{ $L_whole<$T> a, b; (void)(a == b); }"),
    ("template <class T> struct $L { static void *operator new(size_t) noexcept { $N return nullptr; } };",
     "(void)new $L<$T>;"),
    ("struct $L_base { virtual void run() = 0; }; template <class T> struct $L : $L_base { void run() override { $N } };",
     "{ $L<$T> it; }"),
    ("template <class T> struct $L { virtual ~$L() { $N } }; template <class T> struct $L_heir : virtual $L<T> {};",
     "(void)new $L_heir<$T>;"),
    ("template <class T> struct $L_base { void go() { static_cast<T *>(this)->run(); } }; \
      template <class T> struct $L : $L_base<$L<T>> { void run() { $N } };",
     "$L<$T>().go();"),
    ("template <class T> void $L(int = $F<T>()) {}", "$L<$T>();"),
    ("template <class T> struct $L { int id = $F<T>(); };", "{ $L<$T> it; }"),
    ("template <class T> struct $L { int id; $L() : id($F<T>()) {} };", "$L<$T>();"),
    ("template <class T> struct $L { static int id; }; template <class T> int $L<T>::id = $F<T>();",
     "chance = $L<$T>::id;"),
    ("template <class T> int $L = $F<T>();", "chance = $L<$T>;"),
    ("template <class T> void $L() { static int once = $F<T>(); (void)once; }", "$L<$T>();"),
    ("template <class T> constexpr int (*$L[])() = {$F<T>, $F<T *>};", "$L<$T>[chance]();"),
    ("template <int (*Call)()> void $L_call() { Call(); } template <class T> void $L() { $L_call<$F<T>>(); }",
     "$L<$T>();"),
    ("template <class T> struct $L { void run() { $N } }; \
      template <template <class> class Op, class T> void $L_with() { Op<T>().run(); }",
     "$L_with<$L, $T>();"),
    ("template <class T> void $L() { [&] { $N }(); }", "$L<$T>();"),
    ("template <class T> void $L() { auto idle = [&] { $N }; (void)idle; }", "$L<$T>();"),
    ("inline constexpr auto $L = []<class T>(T *) { $N };", "$L(($T *)nullptr);"),
    ("template <class F> void $L_each(F f) { f(char()); f(0.0); } \
      template <class> void $L() { $L_each([](auto tag) { using T = decltype(tag); $N }); }",
     "$L<$T>();"),
    ("void $L(auto *to) { using T = Box<decltype(to)>; $N }", "$L(($T *)nullptr);"),
    ("template <class T> void $L() { struct Local { static void run() { $N } }; Local::run(); }", "$L<$T>();"),
    ("template <class... T> void $L() { ($F<T>(), ...); }", "$L<$T, short>();"),
    ("template <class T, int I> void $L() { if constexpr (I > 0) $L<T *, I - 1>(); else { $N } }",
     "$L<$T, 2>();"),
    ("template <class T> void $L() { if constexpr (Small<T>) { $N } else { $N } }", "$L<$T>();"),
    ("template <class T> void $L() { if (false) { $N } }", "$L<$T>();"),
    ("template <class T> typename If<sizeof(T) <= 4>::Type $L() { $N } \
      template <class T> typename If<(sizeof(T) > 4)>::Type $L() { $N }",
     "$L<$T>();"),
    ("template <class T> void $L() { $N } template <Small T> void $L() { $N } template <Tiny T> void $L() { $N }",
     "$L<$T>();"),
    ("template <class T> void $L(T) { $N } template <class T> void $L(Box<T> *) { $N }", "$L(($T *)nullptr);"),
    ("template <class T> struct $L { $L() { $N } }; template <class T> struct $L<T *> { $L() { $N } };",
     "$L<$T>();"),
    ("template <class T> auto $L(T *to, int) -> decltype(void(to->item)) { $N } template <class T> void $L(T *, long) { $N }",
     "$L(($T *)nullptr, 0);"),
    ("namespace $L { template <class T> struct Key {}; template <class T> void found(Key<T>) { $N } }",
     "found($L::Key<$T>());"),
    ("template <class T> struct $L { int *begin() { $N return nullptr; } int *end() { return nullptr; } };",
     "for (int each : $L<$T>()) (void)each;"),
    ("template <class T> void $L() { try { throw 1; } catch (int) { $N } }", "$L<$T>();"),
    ("template <class T> struct $L { ~$L() { $N } };", "if (chance) throw $L<$T>();"),
    ("inline void $L_log(const char *, ...) {} template <class T> void $L() { $L_log(\"\", $F<T>()); }",
     "$L<$T>();"),
];

#[rustfmt::skip]
const DECOYS: &[Row] = &[
    ("template <class T> int $L() { $N return 0; }", "(void)sizeof($L<$T>());"),
    ("template <class T> int $L() { $N return 0; }", "{ decltype($L<$T>()) number = 0; (void)number; }"),
    ("template <class T> void $L() { $N }", "(void)noexcept($L<$T>());"),
    ("template <class T> void $L() { $N }", "(void)requires { $L<$T>(); };"),
    ("template <class T> void $L(int = $F<T>()) {}", "$L<$T>(1);"),
    ("template <class T> struct $L { int id = $F<T>(); $L() : id(0) {} };", "{ $L<$T> it; }"),
    ("template <class T> struct $L { static int id; }; template <class T> int $L<T>::id = $F<T>();",
     "{ $L<$T> it; (void)it; }"),
    ("template <class T> struct $L { $L() { $N } ~$L() { $N } };", "{ $L<$T> *to = nullptr; (void)to; }"),
    ("template <class T> struct $L { $L() { $N } };", "(void)sizeof($L<$T>);"),
    ("template <class> void $L() { auto idle = []<class T>(T) { $N }; (void)idle; }", "$L<$T>();"),
];

/// Here the statement is an instance and its arguments, parted by `|`.
#[rustfmt::skip]
const KERNELS: &[Row] = &[
    ("template <class T> __global__ void $L(T *) {}", "$L<$T>|($T *)nullptr"),
    ("template <class T, int N = 3> __global__ void $L(const T *__restrict__, T) {}", "$L<$T>|nullptr, Box<$T>().item"),
    ("template <class T, bool B, Mode M, long N> __global__ void $L() {}", "$L<$T, true, Mode::exact, -2>|"),
    ("template <class... T> __global__ void $L(T *...) {}", "$L<$T, $T, int>|nullptr, nullptr, nullptr"),
    ("template <class T, auto... V> __global__ void $L(List<T, Box<T>>) {}", "$L<$T, 1u, 'a'>|List<$T, Box<$T>>()"),
    ("template <class T, template <class> class B> __global__ void $L(B<T> *) {}", "$L<$T, Box>|nullptr"),
    ("template <class T> __global__ void $L(typename Box<T>::Item *) {}", "$L<$T>|nullptr"),
    ("template <class B> __global__ void $L(typename B::Item *, int (*)[B::size]) {}", "$L<Box<$T>>|nullptr, nullptr"),
    ("template <class T, int N> __global__ void $L(T (*)[N * 2 + 1], int (*)[sizeof(T)]) {}",
     "$L<$T, 2>|nullptr, nullptr"),
    ("template <class T> __global__ typename If<(sizeof(T) > 0)>::Type $L(T *) {}", "$L<$T>|nullptr"),
    ("template <class T, typename If<size_of<T> != 0, int>::Type = 0> __global__ void $L() {}", "$L<$T>|"),
    ("template <class T> __global__ void $L(typename If<size_of<T> != 0 && !Small<T *>, int>::Type) {}", "$L<$T>|0"),
    ("template <class T, int N> __global__ void $L(char (*)[N > 1 ? twice(N) : -N]) {}", "$L<$T, 2>|nullptr"),
    ("template <class T> __global__ void $L(T *to, decltype(to + 1)) {}", "$L<$T>|nullptr, nullptr"),
    ("template <class... T> __global__ void $L(int (*)[sizeof...(T)], List<Box<T>...> *) {}",
     "$L<$T, char>|(int (*)[2])nullptr, (List<Box<$T>, Box<char>> *)nullptr"),
    ("template <class T> __global__ void $L(void (*)(T *) noexcept, int Box<T>::*) {}", "$L<$T>|nullptr, nullptr"),
    ("template <class T, Shape S> __global__ void $L() {}", "$L<$T, Shape{2, 3}>|"),
    ("template <class T> requires (sizeof(T) > 0) __global__ void $L(T *) {}", "$L<$T>|nullptr"),
    ("namespace $L::inner { template <class T> __global__ void run(T *, outer::inner::Tag) {} }",
     "$L::inner::run<$T>|nullptr, outer::inner::Tag()"),
    ("template <class T> __device__ void $L_step(T *) {} template <class T, void (*Step)(T *)> __global__ void $L() { Step(nullptr); }",
     "$L<$T, $L_step<$T>>|"),
];

const LAUNCHES: &[&str] = &[
    "$K<<<1, 1>>>($A);",
    "$K<<<dim3(1, 2), 32, 0, nullptr>>>($A);",
    "{ auto kernel = &$K; kernel<<<1, 1>>>($A); }",
    "cudaLaunchKernel((const void *)&$K, dim3(1), dim3(1), nullptr, 0, nullptr);",
    "cudaFuncSetAttribute($K, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);",
];

#[rustfmt::skip]
const CLOSURES: &[Row] = &[
    ("template <class F> __global__ void $L(F f) { f(); } template <class T> void $L_launch() { $L<<<1, 1>>>([] __device__() {}); }",
     "$L_launch<$T>();"),
    ("template <class F> __global__ void $L(F f) { f(1); } \
      template <class T> struct $L_host { void launch(T *to) { auto first = [] {}; first(); $L<<<1, 1>>>([=] __host__ __device__(int) { return to; }); } };",
     "$L_host<$T>().launch(nullptr);"),
];

struct Generator {
    random: Random,
    declarations: String,
    names: usize,
}

/// A namespace that is named after the seed, with one entry point.
pub fn program(seed: u64) -> String {
    let mut generator = Generator {
        random: Random::new(seed),
        declarations: String::new(),
        names: 0,
    };
    let (ty, depth) = (
        *generator.random.pick(START_TYPES),
        1 + generator.random.below(4),
    );
    let statement = generator.statement(ty, depth);
    let declarations = generator.declarations;
    format!("namespace p{seed} {{\n{declarations}void start() {{ {statement} }}\n}}\n")
}

impl Generator {
    fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("n{}", self.names)
    }

    /// A statement that reaches kernels through `depth` rows, unless one of them is a decoy.
    fn statement(&mut self, ty: &str, depth: usize) -> String {
        let rows = match (depth, self.random.below(8)) {
            (0, 0) => CLOSURES,
            (0, _) => KERNELS,
            (_, 0) => DECOYS,
            _ => USES,
        };
        let ((declaration, statement), name) = (*self.random.pick(rows), self.fresh_name());
        let mut declaration = declaration.replace("$L", &name);
        while declaration.contains("$N") {
            declaration = declaration.replacen("$N", &self.next_statement(depth), 1);
        }
        if declaration.contains("$F") {
            let (function, body) = (self.fresh_name(), self.next_statement(depth));
            self.declare(&format!(
                "template <class T> int {function}() {{ {body} return 0; }}"
            ));
            declaration = declaration.replace("$F", &function);
        }
        self.declare(&declaration);
        let statement = match statement.split_once('|') {
            Some((kernel, arguments)) => self
                .random
                .pick(LAUNCHES)
                .replace("$K", kernel)
                .replace("$A", arguments),
            None => statement.to_owned(),
        };
        statement.replace("$L", &name).replace("$T", ty)
    }

    fn next_statement(&mut self, depth: usize) -> String {
        let ty = *self.random.pick(NEXT_TYPES);
        self.statement(ty, depth - 1)
    }

    fn declare(&mut self, text: &str) {
        self.declarations.extend([text, "\n"]);
    }
}
