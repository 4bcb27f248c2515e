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
        ("terabyte array", format!("__device__ char a[1L << 40] = {{1}};\n{}", kernel("*p = a[x];")), "limit"),
    ];
    rows.into_iter().map(|(name, source, says)| Hostile { name, source, says }).collect()
}
