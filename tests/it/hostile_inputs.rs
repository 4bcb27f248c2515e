//! Sources that are past a limit. `cargo xtask bench limits` times the same list.

pub struct Hostile {
    pub name: &'static str,
    /// The text of `a.cu`.
    pub source: String,
    /// A part of the message, in `check` and in `compile`.
    pub says: &'static str,
}

const COUNT: usize = 200_000;

fn kernel(body: &str) -> String {
    format!("__global__ void k(int *p, int x) {{ {body} }}\n")
}

fn nest(open: &str, middle: &str, close: &str) -> String {
    format!("{}{middle}{}", open.repeat(COUNT), close.repeat(COUNT))
}

/// `first`, and then a line for each number up to `last`, with `@` for it and `?` for the one before.
fn ladder(first: &str, line: &str, last: usize) -> String {
    let step = |n: usize| {
        line.replace('@', &n.to_string())
            .replace('?', &(n - 1).to_string())
            + "\n"
    };
    format!("{first}\n{}", String::from_iter((1..=last).map(step)))
}

const BRANCHES: &str = "template <class> struct L {}; template <class> struct R {};";

fn doubling_classes(members: &str) -> String {
    format!(
        "{BRANCHES}\ntemplate <int N, class T> struct S {{ {members} enum {{ n = S<N - 1, L<T>>::n | S<N - 1, R<T>>::n }}; }};\n\
         template <class T> struct S<0, T> {{ enum {{ n }}; }};\n{}",
        kernel("*p = S<60, int>::n;")
    )
}

fn doubling_functions(statements: &str) -> String {
    format!(
        "{BRANCHES}\ntemplate <int N, class T> __device__ void f(int *p) {{ {statements} \
         if constexpr (N > 0) f<N - 1, L<T>>(p), f<N - 1, R<T>>(p); }}\n{}",
        kernel("f<60, int>(p);")
    )
}

#[rustfmt::skip]
pub fn all() -> Vec<Hostile> {
    let nesting = "levels of nesting";
    let rows = [
        ("brackets", kernel(&format!("*p = {};", nest("(", "x", ")"))), nesting),
        ("blocks", kernel(&nest("{", "*p = x;", "}")), nesting),
        ("sum", kernel(&format!("*p = {};", nest("x + ", "x", ""))), nesting),
        ("else if", kernel(&("if (x) ++*p; else ".repeat(COUNT / 2) + ";")), "limit"),
        ("template arguments", format!("template <class> struct S {{}};\n{}", kernel(&format!("{} s;", nest("S<", "int", " >")))), nesting),
        ("namespaces", nest("namespace n {", &kernel(""), "}"), nesting),
        ("condition", format!("#if {}\n#endif\n", nest("(", "1", ")")), "nests more than"),
        ("macro calls", format!("#define F(x) x\n{}1{}", "F(".repeat(1000), ")".repeat(1000)), "nest more than"),
        ("self-include", "#include \"a.cu\"\n#include \"a.cu\"\n".into(), "includes nest more than"),
        ("doubling macros", ladder("#define M0 1", "#define M@ M? M?", 60) + "M60", "steps"),
        ("doubling paste", format!("#define P(x) x ## x\n#define D(x) P(x)\n{}a{}", "D(".repeat(60), ")".repeat(60)), "steps"),
        ("endless constexpr", format!("constexpr int f() {{ for (;;) {{}} }}\n{}", kernel("int a[f()]; *p = a[x];")), "limit"),
        ("endless recursion", format!("constexpr int f(int n) {{ return f(n + 1); }}\n{}", kernel("int a[f(0)]; *p = a[x];")), "limit"),
        ("endless template", format!("template <int n> __device__ int f() {{ return f<n + 1>(); }}\n{}", kernel("*p = f<0>();")), "limit"),
        ("endless class", format!("template <class T> struct S : S<T *> {{}};\n{}", kernel("*p = sizeof(S<int>);")), "limit"),
        ("doubling wide classes", doubling_classes(&"void m();".repeat(300)), "MiB of memory"),
        ("terabyte array", format!("__device__ char a[1L << 40] = {{1}};\n{}", kernel("*p = a[x];")), "limit"),
    ];
    rows.into_iter().map(hostile).collect()
}

/// These take an unoptimised build too long for a test.
#[allow(dead_code, reason = "only the benchmark runs them")]
#[rustfmt::skip]
pub fn slow() -> Vec<Hostile> {
    let rows = [
        ("doubling classes", doubling_classes(""), "MiB of memory"),
        ("doubling functions", doubling_functions(""), "MiB of memory"),
        ("doubling long functions", doubling_functions(&"p[1] += p[2];".repeat(300)), "MiB of memory"),
    ];
    rows.into_iter().map(hostile).collect()
}

fn hostile((name, source, says): (&'static str, String, &'static str)) -> Hostile {
    Hostile { name, source, says }
}
