//! Declarations.

use warplens_preprocess::Language::Cuda;

use crate::{ITEMS, check};

#[test]
fn declarators() {
    check(Cuda, ITEMS, "
        long unsigned const long *const x[2][3]; ==> let x:[2][3]const *const UnsignedLongLong
        int *(*g(void))(T, ...);   ==> let g:fn()*fn(_:T ...)*Int
        auto g(T (&a)[2], what b = {}) noexcept -> U; ==> let g:fn(a:&[2]T b:what={})U
        T g(what), x(a), y = {1};  ==> let g:fn(_:what)T let x:T(a) let y:T={1}
        constexpr T x(what::n);    ==> let x:T(what::n)
        void g(const struct S *const p, unsigned long, what **); ==> let g:fn(p:const *const class S _:UnsignedLong _:**what)Void
        int (T::*p)(int);          ==> let p:T::*fn(_:Int)Int
        extern \"C\" __global__ void __launch_bounds__(1) k(); ==> let k@global @launch_bounds:fn()Void
    ");
}

#[test]
fn attributes_wrap_the_type_that_they_change() {
    check(Cuda, ITEMS, "
        typedef float v __attribute__((vector_size(16), aligned(4))); ==> typedef let v@aligned:@vector_size Float
        __attribute__((address_space(3))) int *p; ==> let p:*@address_space Int
        int *__attribute__((address_space(3))) p; ==> let p:@address_space *Int
        int x[2] [[clang::address_space(3)]];     ==> let x:[2]@address_space Int
    ");
}

#[test]
fn classes() {
    check(
        Cuda,
        ITEMS,
        r"
        struct S : private Tpl<T> { S(int x) : y{x}, z(1) {} ~S() = default; }; ==> class S:Tpl<T>{let S:fn(x:Int)Void:y{x} :z(1) {};let ~S:fn()Void=Defaulted;}
        class S { public: explicit operator T*() const; int : 2, x : 3; }; ==> class S{Access(Public);let operator *T:fn()Void;let _:Int:2 let x:Int:3;}
        struct S { S (*p)(); virtual T operator()(U) && override = 0; }; ==> class S{let p:*fn()S;let operator()@override:fn(_:U)T=0;}
        \N#pragma pack(push, 2)\N struct S {};\N#pragma pack(pop)\N struct R {}; ==> Empty | class S{pack 2;} | Empty | class R{}
        enum class E : char { x = 1, y, }; ==> enum E{x=1 y=_}
    ",
    );
}

#[test]
fn templates_and_namespaces() {
    check(Cuda, ITEMS, "
        template <class A, int... n, typename A::B* = nullptr> void g(A&&... x); ==> template<A n...:Int _:*A::B='NullPtr> let g:fn(x...:&&A)Void
        template <template <class> class A, class B = A<A<int>>> using Z = B; ==> template<A B=A<A<Int>>> alias Z=B
        template <class A> Tpl<A>::Tpl(what x) {} ==> template<A> let Tpl<A>::Tpl:fn(x:what)Void{}
        template <> struct Tpl<T*>; ==> template<> class Tpl<*T>{}
        template void tpl<1>(T); extern template struct Tpl<T>; ==> instantiate let tpl<'1>:fn(_:T)Void | extern instance
        Tpl(int) -> Tpl<int>;      ==> guide Tpl:fn(_:Int)Tpl<Int>
        namespace a::b { using ::x; } namespace c = a; ==> namespace a b | using ::x | Close | namespace c=a
    ");
}
