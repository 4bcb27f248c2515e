//! The productions of random kernels.
//!
//! Each is well defined whatever fills its holes: an integer expression may have any type and any
//! value, and no expression has a side effect. Floating-point products are exact, so fusing them
//! changes nothing. That is also why the reducer may replace any hole and drop any statement.
//!
//! | Hole | Filled with |
//! |---|---|
//! | `$e` `$f` `$a` `$b` | An expression: integer, floating-point, `struct A`, `struct B` |
//! | `$E` `$U` `$F` `$A` `$B` | An lvalue: integer, addressable `u32`, floating-point, `A`, `B` |
//! | `$m` `$p` | An integer member of `A`; a pointer to at least 8 `u32` |
//! | `$k` `$T` | An integer literal; an integer type |
//! | `$t` `$n` `$v` `$w` | A type, a count from 2 to 6, and two new names; fixed within a production |
//! | `$s` `$l` `$c` | Statements: plain, of a loop, of a lambda |
//! | `$<x;y>` | One of the choices |
//! | `$[E text]` | Nothing, but from here on `text` can fill that kind of hole; `!` is a statement |

pub const TYPES: &[&str] = &[
    "bool", "char", "i8", "u8", "short", "u16", "int", "int", "u32", "u32", "long", "i64", "u64",
];

pub const LITERALS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "7",
    "8",
    "31",
    "32",
    "(-1)",
    "(-2)",
    "(-128)",
    "255",
    "256",
    "0x7fff",
    "0xffff",
    "0x7fffffff",
    "0x80000000",
    "0xffffffffu",
    "(-2147483647 - 1)",
    "0x100000000",
    "0x7fffffffffffffff",
    "0x8000000000000000",
    "~0ull",
    "0u",
    "1u",
    "1ll",
    "true",
    "'a'",
];

pub const INTEGERS: &[&str] = &[
    "($T)$e",
    "($T)$e",
    "($e $<&;|;^> $e)",
    "($e $<&;|;^> $k)",
    "((u32)$e $<+;-;*> ($<u32;int;u16;i8>)$e)",
    "((u64)$e $<+;-;*> $e)",
    "($<int;u32;short>)((u32)$e $<+;-;*> (u32)$k)",
    "(($<i8;u8;short;bool>)$e $<+;-;*> ($<char;u8;short;u16>)$e)",
    "((int)$e / 4 $<+;-> ((int)$e >> 2))",
    "((i64)(int)$e $<+;-;*> ($<int;u32;short>)$e)",
    "((u64)(u32)$e * (u32)$e >> $<0;16;32>)",
    "($e $</;%> (($e & $<15;255;0xffff>) + 1))",
    "($e $</;%> $<2;3;4;7;10;16;-2;-5;8u;6u;1000003;64ll;10ull>)",
    "($e >> ($e & 31))",
    "($e >> $<1;3;8;16;24;31>)",
    "((u32)$e << $<1;2;8;16;31;($e & 31)>)",
    "(($<i64;u64>)$e >> $<32;40;63;($e & 63)>)",
    "((u64)$e << $<3;32;48;($e & 63)>)",
    "($e $<==;!=;<;<=> $e)",
    "($e > $k)",
    "($e >= $e)",
    "($e $<&&;||> $e)",
    "($e ? $e : $e)",
    "($e < $e ? $k : $e)",
    "($<~;!;+>$e)",
    "(-($<u32;u64;short;u8>)$e)",
    "(sizeof(($T)0 + $k) + traits($e))",
    "$<min;max>((int)$e, (int)$e)",
    "$<min;max>((u64)$e, (u64)$e)",
    "$<__popc;__clz;__ffs;__brev>((u32)$e)",
    "$<__popcll;__clzll;__brevll>((u64)$e)",
    "$<__umulhi;rotate>((u32)$e, (u32)$e)",
    "$a.$m",
    "$b.$<first;second[(u32)$e % 2]>.$m",
    "$a.digest()",
    "($f $<==;!=;<;<=> $f)",
    "(!($f < $f))",
    "($<int;i64>)fmin(fmax((double)$f, -1e9), 1e9)",
    "($<u32;u16>)fminf(fabsf((float)$f), 60000.0f)",
    "(($<i8;u8>)$e * ($<i8;u8>)$e + (i8)$e * (i8)$e + (i8)$e * (i8)$k + (i8)$e * (i8)$e + (short)$e)",
    "dot<$<i8;u8>, $<i8;u8>>((u32)$e, (u32)$e)",
    "table[$e & 7]",
    "$p[$<$e & 7;0;1;2;3>]",
    "fold($e, $e, $e)",
    "clamp_to<$T>($e, $e)",
    "(Wrap<$t>($e) $<+;^> Wrap<$t>($e)).value",
    "apply($e, [$<=;&>](auto $v) { $[e $v]return $e; })",
    "descend((u32)$e, $e & 3)",
    "(&($<$A;$B.first>))->$m",
];

pub const FLOATS: &[&str] = &[
    "($<float;double>)$e",
    "((float)(i8)$e * (float)(u8)$e)",
    "((double)(short)$e * 0.125)",
    "($f $<+;-> $f)",
    "($f / (fabsf((float)$f) + 3.0f))",
    "($<float;double>)$f",
    "(- $f)",
    "($e ? $f : $f)",
    "fmaf((float)(short)$e, (float)$f, (float)$f)",
    "$<floorf;truncf;rintf;fabsf;sqrtf>((float)$f)",
    "$<0.5f;-3.25f;1e10f;0.1;0.0f;16777217.0>",
    "$a.real",
    "__half2float(__int2half_rn($e & 31) $<+;-;*> __int2half_rn($e & 15))",
];

pub const A_VALUES: &[&str] = &[
    "make_a($e)",
    "($e ? $a : $a)",
    "$b.first",
    "A{}",
    "$a.with($e)",
];
/// No `B{a}`: as a temporary, NVRTC 13.5 leaves its other members uninitialised.
pub const B_VALUES: &[&str] = &["B{$a, (u8)$e, {$a, $a}}", "($e ? $b : $b)"];

/// Members of `A`.
pub const MEMBERS: &[&str] = &[
    "$T $v;$[m $v]",
    "$T $v;$[m $v]",
    "$<u32;int> $v : $<1;3;7;12;19>;$[m $v] $<u32;int> $w : $<2;5;13;31>;$[m $w]",
    "$<u64;i64> $v : $<33;40;57>;$[m $v]",
    "$T $v[$n];$[m $v[(u32)$e % $n]]$[m $v[1]]",
    "alignas($<8;16>) $T $v;$[m $v]",
];

/// Statements whose names last to the end of the block.
pub const DECLARATIONS: &[&str] = &[
    "$T $v = $e;$[E $v]",
    "$T $v = $e;$[E $v]",
    "$<auto;const auto> $v = $e;$[e $v]",
    "const $T $v = $k;$[e $v]",
    "u32 $v = $e;$[U $v]",
    "$<float;double> $v = $f;$[F $v]",
    "$t $v[$n] = {($t)$e, ($t)$e};$[E $v[(u32)$e % $n]]$[E $v[$<0;1>]]",
    "$t $v[2][$n] = {{($t)$e}, {($t)$k, ($t)$e}};$[E $v[$e & 1][(u32)$e % $n]]",
    "alignas(16) u32 $v[8] = {(u32)$e, (u32)$e, (u32)$e};$[p $v]$[U $v[$<0;3;$e & 7>]]",
    "A $v = $a;$[A $v]",
    "B $v = $<$b;{$a}>;$[B $v]",
    "A $v[2] = {$a, $a};$[A $v[$<0;1;$e & 1>]]",
    "u32 &$v = $U;$[U $v]",
    "u32 $w = $e, *$v = $e ? &$U : &$U;$[U (*$v)]$[! $v = &$w;]$[U $w]",
    "u32 *$v = $e ? $p : $p;$[p $v]",
    "A &$v = $A;$[A $v]",
    "const A &$v = make_a($e);$[a $v]",
    "volatile $T $v = $e;$[e (+$v)]$[! $v = $e;]",
    "auto $v = [$<=;&>]($T $w) { return $e ^ $w; };$[e $v($e)]",
    "auto $v = [&, $w = (u32)$e](u32 by) mutable { h = h * 3 + ($w += by); };$[! $v($e);]",
    "auto [$v, $w] = Both<$t, u32>{($t)$e, (u32)$e}; $v ^= $w; h += $v;",
    "Trace $v(h, $e); u32 $w = $v.id;$[U $w]",
    "Wrap<$t> $v($e);$[E $v.value]$[! $v += $e;]",
    "Ring<$t, $n> $v;$[E $v[$e]]$[! $v.push($e);]$[! for (auto x : $v) h = h * 5 + x;]",
    "union { u32 word; u8 bytes[4]; u16 halves[2]; } $v = {(u32)$e};$[e $v.word]$[! $v.bytes[$e & 3] = $e;]$[e $v.halves[$<0;1>]]",
    "uint4 $v = make_uint4($e, $e, $e, $e);$[U $v.$<x;y;z;w>]",
];

pub const STATEMENTS: &[&str] = &[
    "$E = $e;",
    "$E = $e;",
    "$E $<^=;|=;&=> $e;",
    "$E $<+=;-=;*=> (u64)$e;",
    "$E $</=;%=> ($e & 15) + 1;",
    "$E >>= $e & 7;",
    "$U $<+=;-=;*=> (u32)$e;",
    "$<++$U;$U--;$U++>;",
    "$F $<=;+=;-=> $f;",
    "$A = $a;",
    "$B = $b;",
    "h = h * 31 + $e;",
    "asm $<;volatile>(\"mad.lo.u32 %0, %0, 3, %1;\" : \"+r\"($U) : \"r\"((u32)$e));",
    "{ u32 $v = $e, $w = $<$v;$e>; for (int i = $e & 3; i; --i) { u32 t = $v; mix($v, $w); if ($e & 1) exchange($v, $w); if (t & 2) mix($w, t); h += $<t;1>; } h += $v - 2 * $w; }",
    "exchange($U, $U);",
    "exchange($A, $A);",
    "if ($e) $s",
    "if ($e < $e) $s else $s",
    "if ($e & 1) $s else if ($U++ & 2) $s",
    "if ($T $v = $e; $v & 4) $[E $v]$s else $s",
    "if (($U++ & 1) $<&&;||> (++$U & 2)) $s",
    "$e ? (void)($E = $e) : (void)($U ^= 5);",
    "for (int $v = 0; $v < $n; ++$v) $[e $v]$l",
    "\n#pragma unroll$<; 2; 1>\nfor (u32 $v = $e & 1; $v < $n; $v += $<1;2>) $[e $v]$l",
    "for ($<int;i8;i64> $v = $e & 3; $v >= 0; --$v) $[e $v]$l",
    "for (u8 $v = 253; $v != 2; ++$v) $[e $v]$l",
    "for (u32 $v = 0, $w = $e & 7; $v < $w; ++$v) $[e $v]$[e $w]$l",
    "{ u32 $v = $e & 3; do $[e $v]$l while ($v--); }",
    "{ u32 $v = 0; while ($v++ < $n && $e) $[e $v]$l }",
    "{ u32 $v = $e, $w = $e; for (int i = $e & 3; i; --i) { u32 t = $v; $v = $w; $w = t + i; } h += $v - 2 * $w; }",
    "{ $t $w[3] = {($t)$e, ($t)$e, ($t)$e}; for (auto &$v : $w) $[E $v]$l h += $w[1]; }",
    "switch ($e & 7) { case 0: $s break; case 2: case 3: $s case 5: $s break; default: $s }",
    "switch (($<i8;int;u64>)$e % 5) { default: h += 9; case 1: $s break; case 4: $s }",
    "{ if ($e) goto $v; $s $v:; }",
    "{ int $w = 0; if ($e & 1) goto in_$v; $v: $c in_$v: h += $e; if (++$w < 2) goto $v; }",
    "[&] $c();",
    "if constexpr (sizeof($T) > 2) $s else $s",
    "{ u32 *$v = $p; $v[0] = $e; $v[1] = $e; $v[2] += $v[1]; $v[3] = $e; }",
    "{ u32 *$v = $p, *$w = $p; for (int i = 0; i < 4; ++i) $v[i + $<0;1;4>] = $w[i] + (u32)$e; }",
    "((u8 *)$p)[$e & 31] = $e;",
    "{ u32 $v[2]; memcpy($v, $p + ($e & 3), 8); memset($p + 1, $e & 255, $<3;4;12>); h += $v[0] ^ $v[1]; }",
    "{ u32 $v = Trace(h, $e).id + 1; h += $v; }",
    "{ u32 $v = by_value(Trace(h, $e)); h ^= $v; }",
    "{ bool $v = $e && Trace(h, 7).id; h += $v; }",
    "{ Square $v($e); Tagged $w($e); Shape *s = $e ? (Shape *)&$v : &$w; s->grow($e); h += s->area() + $w.tag; }",
    "{ Step $v{$<Step::add;Step::turn>, (u32)$e}; for (int i = $e & 3; i; --i) h += $v.run($v); }",
    "{ u32 (*$v)(u32, u32) = $e ? rotate : descend; h += $v($e, $e & 3); }",
    "{ A *$v = $e ? &$A : &$A; ($e ? $v->word : $v->other) += (u32)$e; }",
];

pub const LOOP_EXITS: &[&str] = &["if ($e & 1) break;", "if ($e < $e) continue;"];

/// Statements that all threads of the block must reach together.
pub const CONVERGENT: &[&str] = &[
    "h += __shfl_xor_sync(15, (u32)$e, $<1;2;3>);",
    "{ u32 $v = __ballot_sync(15, $e & 1); if ($e) h += $v; }",
    "{ __syncthreads(); u32 $v = tile[threadIdx.x ^ 1][$e & 7]; __syncthreads(); $U += $v; }",
];

/// Long loops of the kernel itself. `data` has 1,024 words, and `wide` 256 for each thread.
pub const LONG_LOOPS: &[&str] = &[
    "{ int $w = $<37;64;100;250;$e & 127>; for ($<int;u32;i64> $v = $<0;1;$e & 7>; $v $<<;<=> $w; $v += $<1;2;3>) $[e $v]h = h * 3 + data[$<$v;$v * 3 + 5;($v << 1) + threadIdx.x;1000 - $v;$v ^ 5>] + $<0;$e>; }",
    "{ int $w = ($e & 3) + 1; for (int $v = $<0;$e & 3>; $v < $<48;61;200>; $v += $<1;$w>) h = h * 5 + data[$v * $w + $<0;7;(int)threadIdx.x>]; }",
    "for ($<int;i64> $v = $<99;128;$e & 63>; $v >$<;=> $<0;2;-1>; $v -= $<1;2;5>) $[e $v]{ if ($e & 1) h = h * 7 + data[$v + 1]; }",
    "for (u32 $v = $<0xffffffd0u;0x7fffffe0u>, $w = $v + ($<45;$e & 31>); $v < $w; ++$v) h = h * 3 + data[$v & 1023];",
    "for (int $v = $<0x7fffffc0;-0x7fffffff - 1>, $w = $v + (int)($e & 31); $v < $w; ++$v) h = h * 3 + data[$v & 1023];",
    "\n#pragma unroll $<2;3;8>\nfor (int $v = 0; $v < $<50;64;(int)(in[0] * 11 & 63)>; ++$v) $[e $v]wide[$<$v;2 * $v + 1>] $<=;+=> data[$v] ^ $e;",
    "for (int $v = 1; $v < $<90;(int)(in[1] & 127)>; ++$v) wide[$v] += wide[$<$v - 1;$v + 1;$v + 100;0>] * 3;",
    "for (int $v = 0; $v < $n; ++$v) for (int $w = 0; $w < $<33;40;$v * 9>; ++$w) h = h * 3 + data[$<$v * 64 + $w;$w * 8 + $v>];",
    "{ int $w = 0; for (int $v = 0; $v < $<20;64>; ++$v) { const i8 *p = (const i8 *)data + 4 * $v; const $<i8;u8> *q = (decltype(q))data + $v; $w += p[0] * q[0] + p[1] * q[64] + p[2] * q[128] + p[3] * q[192]; } h += $w; }",
    "{ float $w = 0; for (int $v = 0; $v < $<70;(int)(in[2] & 63)>; ++$v) $w += __half2float(__ushort_as_half(((const u16 *)data)[$v] & 0x3c00 | 0x3000) * __int2half_rn($v & 7)); h += (u32)($w * 64); }",
    "{ blend(wide, wide + 128, $<1;40;$e & 63>); h += wide[$<0;3>]; blend(wide + 128, wide, $<1;40>); }",
    "for (int $v = 0; $v < $n; ++$v) blend(wide + ($v & 1) * 128, wide + (~$v & 1) * 128, $<1;2;20>);",
    "{ u32 $v = first(wide); wide[0] = $e; h += $v * 3 + first(wide); }",
    "blend(wide, $<data;data + 7>, $<64;$e & 127>);",
];

/// Ways to fill a hole with a part of something in scope.
pub const PARTS: &[(char, &str)] = &[
    ('E', "$A.$m"),
    ('U', "$A.$<word;other>"),
    ('U', "$p[$<$e & 7;0;1;2;3>]"),
    ('F', "$A.real"),
    ('A', "$B.$<first;first;second[0];second[1];second[$e & 1]>"),
];

/// What every function starts with, so that each kind of hole can be filled.
pub const LOCALS: &str = "u64 h = 1; u32 $v = x, $w[8] = {(u32)y, 5};$[U $v]$[p $w] \
    B b = {make_a(y)};$[B b] A own = make_a(x);$[A own]";

/// Functions, with the production that calls each. `$x` is the body.
pub const FUNCTIONS: &[(&str, &str)] = &[
    (
        "$<;inline ;__noinline__ >__device__ $T $v($T x, $T y) $[E x]$[E y]$x",
        "$[e $v($e, $e)]",
    ),
    (
        "$<;__noinline__ >__device__ u64 $v(A a, $T x, u8 y) $[A a]$[E x]$[E y]$x",
        "$[e $v($a, $e, $e)]",
    ),
    (
        "template <class T, int y> __device__ T $v(T x, const A &a) $[a a]$[E x]$[e y]$x",
        "$[e $v<$T, $<0;3;-9>>($e, $a)]",
    ),
    (
        "$<static ;__noinline__ >__device__ u64 $v(u32 &x, int y, u32 *p, A &a) $[U x]$[E y]$[p p]$[A a]$x",
        "$[! { u64 r = $v($U, $e, $p, $A); h += r; }]",
    ),
];

/// What follows the members of `A`.
pub const AFTER_MEMBERS: &str = "
    __device__ u64 digest() const { return (u64)word * 3 + other + $m + $m; }
    __device__ A with(u32 x) const { A a = *this; a.$m = x; return a; }
};
struct B { A first; u8 gap; A second[2]; };
$<;__noinline__ >__device__ A make_a(u64 x) { A a{}; a.word = x; a.$m = x >> 3; a.$m = ~x; a.real = (i8)x; return a; }";

pub const KERNEL: &str = "(const u64 *in, u64 *out, u32 *memory, const u32 *words, u32 *scratch) {
const u32 *$<;__restrict__ >data = words; u32 *$<;__restrict__ >wide = scratch + 256 * threadIdx.x;
__shared__ u32 tile[4][8];
u32 *mine = memory + 8 * threadIdx.x;$[p mine]$[p tile[threadIdx.x]]
for (int i = 0; i < 8; ++i) tile[threadIdx.x][i] = mine[i] >> 4;
u64 x = in[threadIdx.x]; int y = in[4 + threadIdx.x];$[E x]$[E y]$[e threadIdx.x]$[e in[$e & 7]]
";
