//! Expressions and statements.

use warplens_preprocess::Language::{C, Cuda};

use crate::{EXPRESSION, STATEMENTS, check};

#[test]
fn operators() {
    check(
        Cuda,
        EXPRESSION,
        "
        a - b - c * -d             ==> (Sub (Sub a b) (Mul c (Minus d)))
        a = b += c ? d : e = f     ==> (= a (Add= b (? c d (= e f))))
        a || b && c | d == e << 1  ==> (Or a (And b (BitOr c (Eq d (Shl e 1)))))
        *p++->x[1](a, b...)        ==> (Deref (call (PostIncrement p)->x[1] a b...))
        (a + ... + 0) + (..., b)   ==> (Add (fold Add a 0) (fold Comma _ b))
        new (p) T[n]{1}            ==> (new [p] [n]T{1})
        p->~T()                    ==> (call p->~T)
        k<<<g, n >> 1>>>(a)        ==> (launch k [g (Shr n 1)] a)
        tpl<Tpl<T>><<<g, tpl<T>>>>() ==> (launch tpl<Tpl<T>> [g tpl<T>] )
        [&, x = 1](int i) __device__ { i; } ==> [x=1]@devicefn(i:Int)Auto{i;}
    ",
    );
}

#[test]
fn brackets_cast_or_group() {
    check(
        Cuda,
        EXPRESSION,
        "
        (T) - a                    ==> (cast T (Minus a))
        (a) - b                    ==> (Sub a b)
        (what) - a                 ==> (Sub what a)
        (what) a                   ==> (cast what a)
        (what *) &a                ==> (cast *what (AddressOf a))
        (T(a)) + b                 ==> (Add (call T a) b)
        (T()) * b                  ==> (Mul (call T) b)
        (int (*)[2]) p             ==> (cast *[2]Int p)
        (lim<T>::max)()            ==> (call lim<T>::max)
        sizeof(T) * sizeof(a)[0]   ==> (Mul (sizeof T) (sizeof 'a[0]))
        unsigned(a) + T{b}         ==> (Add (make UnsignedInt(a)) (make T{b}))
        __is_same(T, const U&)     ==> (__is_same T &const U)
    ",
    );
}

#[test]
fn angles_open_arguments_or_compare() {
    check(
        Cuda,
        EXPRESSION,
        "
        a < b > (c)                ==> (Gt (Lt a b) c)
        tpl<a, (b > c), T>(d)      ==> (call tpl<'a '(Gt b c) T> d)
        what<T, 3>(a)              ==> (call what<T '3> a)
        p.x < a && p.y > (b)       ==> (And (Lt p.x a) (Gt p.y b))
        g(p.x < a, p.y > -b)       ==> (call g (Lt p.x a) (Gt p.y (Minus b)))
        p.x < a >> 1               ==> (Lt p.x (Shr a 1))
        p.get<2>() + T::template g<U>() ==> (Add (call p.get<'2>) (call T::g<U>))
        Tpl<T::n < 3, T::n >= 2>::v ==> Tpl<'(Lt T::n 3) '(Ge T::n 2)>::v
        Tpl<what(a), U(int)>::v    ==> Tpl<'(call what a) fn(_:Int)U>::v
    ",
    );
}

#[test]
fn literals() {
    check(
        Cuda,
        EXPRESSION,
        r#"
        g(0x1'F, 017ull, 0b101)    ==> (call g 31 15 5)
        g(.5, 1e1f, 0x1.8p1, 2.f16) ==> (call g 5e-1:Double 1e1:Float 3e0:Double 2e0:Half)
        0.1f                       ==> 1.0000000149011612e-1:Float
        g(0x1.000001p0f, 0x1.0000011p0f, 0x1p-1074) ==> (call g 1e0:Float 1.0000001192092896e0:Float 5e-324:Double)
        g('\xff', 'ab', U'é')      ==> (call g -1:Char 24930:Int 233:Char32)
        "a\101" R"(\n)" u"é"       ==> "a\x00A\x00\\\x00n\x00\xe9\x00"
        12_km                      ==> (operator""_km 12)
        12ms                       ==> (operator""ms 12)
        12j                        ==> <literals with such a suffix>
    "#,
    );
}

#[test]
fn statements_declare_or_evaluate() {
    check(
        Cuda,
        STATEMENTS,
        "
        T * x; a * y;              ==> let x:*T; (Mul a y);
        what * x = a; what(x);     ==> let x:*what=a; (call what x);
        okay && g(a);              ==> (And okay (call g a));
        T(x); T(a).g(); T(1);      ==> let x:T; (call (call T a).g); (call T 1);
        T x(a), y(U), z(U(a), T::n); ==> let x:T(a) let y:fn(_:U)T let z:T((call U a) T::n);
        map<a, b> x{1};            ==> let x:map<'a 'b>{1};
        int T; T * a;              ==> let T:Int; (Mul T a);
        { using a = int; a * x; } a * x; ==> {alias a=Int; let x:*a;}; (Mul a x);
        int T, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r; T * a; ==> let T:Int let b:Int let c:Int let d:Int let e:Int let f:Int let g:Int let h:Int let i:Int let j:Int let k:Int let l:Int let m:Int let n:Int let o:Int let p:Int let q:Int let r:Int; (Mul T a);
        auto& [x, y] = a;          ==> let _x y:&Auto=a;
    ",
    );
}

#[test]
fn control_flow() {
    check(
        Cuda,
        STATEMENTS,
        r#"
        if (T x = a; what & x) b; else c; ==> if(let x:T=a; (BitAnd what x))b; else c;;
        if (what < 1 || what > a) b; ==> if(_ (Or (Lt what 1) (Gt what a)))b; else _;
        while (what *p = a) ;      ==> for(_ let p:*what=a _)Empty;;
        for (auto x : {1}) break;  ==> for(let x:Auto in {1})Break;;
        \N#pragma unroll 2\N for (;;) ; ==> unroll 2 for(_ _ _)Empty;;
        switch (a) case 1 ... 2: [[fallthrough]]; ==> switch(_ a){case 1 2; Empty;};;
        try { a; } catch (T& e) { throw; } ==> try{a;};catch(e:&T){(throw _);};;
        asm volatile("a" "b" :: "r"(a) "n"(1) : "memory"); ==> asm(ab::r(a) n(1):memory);
    "#,
    );
}

#[test]
fn gnu_c() {
    check(
        C,
        STATEMENTS,
        "
        int class = new, *restrict this; ==> let class:Int=new let this:restrict *Int;
        a = (T){.x[1] = 2, [3 ... 4] = 5}.x; ==> (= a (make T{.x [1 _]=2 [3 4]=5}).x);
        a = ({ b; }) ?: 'c';       ==> (= a (? ({b;}) _ 99:Int));
        _Generic(a, T *: 1, default: 2); ==> (generic a *T:1 _:2);
        typeof(a) x; struct a y;   ==> let x:typeof('a); let y:class a;
    ",
    );
}
