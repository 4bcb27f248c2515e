//! Kernels that each hold one use of assembly behind conditions. An optimiser can decide about half
//! of them, by algebra, ranges, loop counts, memory or calls.
//!
//! | Hole | Filled with |
//! |---|---|
//! | `$e` `$i` `$k` | An integer expression; one input; a small constant |
//! | `$c` `$r` | A condition; a relation |
//! | `$u` | The use, perhaps within more statements |
//! | `$x` `$y` `$K` | An expression, an input and a constant that are fixed within a production |
//! | `$<x;y>` | One of the choices |

use warplens_sim::Random;

use crate::choices;

/// What a file of these kernels must start with. A use leaves its number in the PTX.
pub const PRELUDE: &str = r#"#define USE(id) asm volatile("cp.async.wait_group 0; // use " #id ";")
#define PACK(id, to, from) asm("cvt.rn.bf16x2.f32 %0, %1, %1; // use " #id ";" : "=r"(to) : "f"(from))
struct Options { int count; bool fast; float scale; int sizes[4]; };
__device__ const int table[4] = {0, 2, 4, 9};
__device__ int setting;
__device__ inline int twice(int x) { return 2 * x; }
__device__ inline int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }
__device__ inline void assign(int &to, int from) { to = from; }
static __device__ __noinline__ int apart(int x) { return x & 7; }
template <class F> __device__ void when(bool holds, F then) { if (holds) then(); }
"#;

const INPUTS: &[&str] = &[
    "n",
    "n",
    "m",
    "byte",
    "(int)threadIdx.x",
    "(int)blockDim.x",
    "(int)blockIdx.y",
    "in[0]",
    "in[threadIdx.x]",
    "given.count",
    "setting",
    "warpSize",
];

const EXPRESSIONS: &[&str] = &[
    "($e $<+;-;&;|;^> $e)",
    "($e $<+;-;*;&;|;^> $k)",
    "($e $</;%> $<2;3;8;32>)",
    "($e $<<<;/> $<1;2;4>)",
    "($e >> $<1;4;31>)",
    "(int)((unsigned)$e $<%;/;*> $<2;6;32>)",
    "($<char;unsigned char;short;bool>)$e",
    "($x $<-;^> $x)",
    "($x + $y - $y)",
    "($y * $y)",
    "($c ? $e : $k)",
    "$<min;max>((int)$e, $k)",
    "$<abs;twice;apart;__popc;__clz;__ffs>((int)$e)",
    "clamp($e, 0, $k)",
    "table[$e & $<1;3>]",
    "(int)$<fabsf;floorf;sqrtf>($<f;f * f;4.0f;(float)$e>)",
];

const CONDITIONS: &[&str] = &[
    "$e $r $k",
    "$e $r $k",
    "$e $r $e",
    "($e & $<1;2;3>)",
    "$x + $k $r $x",
    "$x $r $k && $x $r $k",
    "($c) $<&&;||> ($c)",
    "!($c)",
    "$<f;fabsf(f);f * 0.0f;f * f;(float)$e> $r $<0.0f;-1.0f;0.5f;f>",
    "$<in;out;&setting> $<==;!=> $<nullptr;in;in + 1>",
];

const STATEMENTS: &[&str] = &[
    "if ($c) $u",
    "if ($c) $u",
    "if ($c) out[1] = 1; else $u",
    "{ if ($c) return; $u }",
    "if ($x $r $k) { out[2] = 0; if ($x $r $k) $u }",
    "{ __builtin_assume($y $r $K); if ($y $r $k) $u }",
    "{ int v = $e; if ($c) v = $k; if (v $r $k) $u }",
    "{ int v = $k; assign(v, $e); if (v $r $k) $u }",
    "{ int v[4] = {$k, $k}; v[$e & 3] = $e; if (v[$<0;3;n & 3>] $r $k) $u }",
    "{ Options v = given; v.fast = $c; if (v.fast) $u }",
    "{ out[$y] = $k; $<;__syncthreads()>; if (out[$y] $r $k) $u }",
    "{ __shared__ int v; if (threadIdx.x == 0) v = $e; __syncthreads(); if (v $r $k) $u }",
    "switch ($e) { case 1: break; case $<0;2;7>: $u }",
    "for (int i = 0; i < $<0;4;40;n;byte>; i += $<1;2>) { out[i] = 0; if (i $<%;&;+> 4 $r $k) $u }",
    "{ int v = 0; for (int i = 0; i < $<3;50;n>; i++) v += $<2;i;in[i]>; if ($<v;v % 2> $r $k) $u }",
    "{ bool v = false; for (int i = 0; i < n; i++) if ($c) v = true; if (v) $u }",
    "when($c, [&] { $u });",
];

/// `$n` is the number of the use.
const USES: &[&str] = &[
    "USE($n);",
    "USE($n);",
    "USE($n);",
    "{ unsigned r; PACK($n, r, f); $<out[3] = r;if ($c) out[3] = r;out[3] = $c ? r : 0;out[3] = r & $k>; }",
];

const RELATIONS: &[&str] = &["==", "==", "!=", "<", "<=", ">", ">="];
const CONSTANTS: &[&str] = &[
    "0", "0", "1", "2", "3", "4", "7", "32", "64", "255", "1024", "(-1)",
];

/// One line of source, whose use has the seed as its number.
pub fn kernel(seed: u64) -> String {
    let mut writer = Writer {
        random: Random::new(seed),
        seed,
    };
    let bounds = ["", "", "", "__launch_bounds__(64) "][writer.random.below(4)];
    let params =
        "int n, int m, unsigned char byte, float f, const int *in, int *out, Options given";
    let body = writer.one_of(STATEMENTS, 0);
    format!("__global__ void {bounds}k{seed}({params}) {{ {body} }}\n")
}

/// Whether the use with this number is in a PTX text.
pub fn survives(seed: u64, ptx: &str) -> bool {
    ptx.contains(&format!("// use {seed};"))
}

struct Writer {
    random: Random,
    seed: u64,
}

impl Writer {
    fn one_of(&mut self, productions: &[&str], depth: usize) -> String {
        let mut text = self.random.pick(productions).to_string();
        for (fixed, hole) in [("$x", "$e"), ("$y", "$i"), ("$K", "$k")] {
            if text.contains(fixed) {
                text = text.replace(fixed, &self.expand(hole, depth));
            }
        }
        self.expand(&text, depth)
    }

    fn expand(&mut self, mut text: &str, depth: usize) -> String {
        let mut written = String::new();
        while let Some((literal, after)) = text.split_once('$') {
            text = &after[1..];
            let goes_deeper = self.random.below(4) > depth;
            let filling = match after.as_bytes()[0] {
                b'<' => {
                    let (options, rest) = choices(text);
                    text = rest;
                    let chosen = *self.random.pick(&options);
                    self.expand(chosen, depth)
                }
                b'e' if goes_deeper => self.one_of(EXPRESSIONS, depth + 1),
                b'e' if self.random.below(5) == 0 => self.one_of(CONSTANTS, depth),
                b'e' | b'i' => self.one_of(INPUTS, depth),
                b'k' => self.one_of(CONSTANTS, depth),
                b'r' => self.one_of(RELATIONS, depth),
                b'c' if goes_deeper => self.one_of(CONDITIONS, depth + 1),
                b'c' => self.expand("$e $r $k", depth + 1),
                b'u' if depth == 0 && self.random.below(4) == 0 => {
                    format!("{{ {} }}", self.one_of(STATEMENTS, 1))
                }
                b'u' => self.one_of(USES, depth),
                _ => self.seed.to_string(),
            };
            written = written + literal + &filling;
        }
        written + text
    }
}
