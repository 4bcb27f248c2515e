// HIP's vectors, which unlike CUDA's are instances of one template and have operators; and dim3.
#pragma once
#include <__wl/api.h>
#include <type_traits>

template <class T, unsigned rank> struct HIP_vector_type;

#define WL_IF_CONVERTIBLE(U) typename __wl::only_if<std::is_convertible<U, T>::value, int>::type = 0
#define WL_VECTOR_ASSIGNMENT(op, each)                                                               \
    WL_HOST_DEVICE HIP_vector_type &operator op(const HIP_vector_type &other) {                      \
        each(WL_ASSIGN_ELEMENT, op) return *this;                                                    \
    }                                                                                                \
    template <class U, WL_IF_CONVERTIBLE(U)> WL_HOST_DEVICE HIP_vector_type &operator op(U scalar) { \
        return operator op(HIP_vector_type(scalar));                                                   \
    }
#define WL_ASSIGN_ELEMENT(e, op) e op other.e;
#define WL_DECLARE_ELEMENT(e, unused) T e;
#define WL_CHANGE_ELEMENT(e, op) result.e = op e;
#define WL_SAME_ELEMENT(e, unused) &&e == other.e
#define WL_EACH_OF_1(f, a) f(x, a)
#define WL_EACH_OF_2(f, a) WL_EACH_OF_1(f, a) f(y, a)
#define WL_EACH_OF_3(f, a) WL_EACH_OF_2(f, a) f(z, a)
#define WL_EACH_OF_4(f, a) WL_EACH_OF_3(f, a) f(w, a)
#define WL_VECTOR_UNARY(op, each)                       \
    WL_HOST_DEVICE HIP_vector_type operator op() const { \
        HIP_vector_type result;                         \
        each(WL_CHANGE_ELEMENT, op) return result;      \
    }
#define WL_VECTOR_STEP(op, assign)                                              \
    WL_HOST_DEVICE HIP_vector_type &operator op() { return *this assign T(1); } \
    WL_HOST_DEVICE HIP_vector_type operator op(int) {                           \
        HIP_vector_type before = *this;                                         \
        op *this;                                                               \
        return before;                                                          \
    }

// `...` are the constructors.
#define WL_HIP_VECTOR(rank, alignment, each, ...)                                                     \
    template <class T> struct alignas(alignment * sizeof(T)) HIP_vector_type<T, rank> {               \
        typedef T value_type;                                                                         \
        each(WL_DECLARE_ELEMENT, )                                                                    \
        HIP_vector_type() = default;                                                                  \
        __VA_ARGS__                                                                                   \
        WL_VECTOR_ASSIGNMENT(+=, each) WL_VECTOR_ASSIGNMENT(-=, each) WL_VECTOR_ASSIGNMENT(*=, each)  \
        WL_VECTOR_ASSIGNMENT(/=, each) WL_VECTOR_ASSIGNMENT(%=, each) WL_VECTOR_ASSIGNMENT(&=, each)  \
        WL_VECTOR_ASSIGNMENT(|=, each) WL_VECTOR_ASSIGNMENT(^=, each) WL_VECTOR_ASSIGNMENT(<<=, each) \
        WL_VECTOR_ASSIGNMENT(>>=, each)                                                               \
        WL_VECTOR_UNARY(-, each) WL_VECTOR_UNARY(~, each) WL_VECTOR_STEP(++, +=) WL_VECTOR_STEP(--, -=) \
        WL_HOST_DEVICE bool __equals(const HIP_vector_type &other) const { return true each(WL_SAME_ELEMENT, ); } \
        friend WL_HOST_DEVICE HIP_vector_type operator*(HIP_vector_type a, const HIP_vector_type &b) { return a.operator*=(b); } \
        friend WL_HOST_DEVICE HIP_vector_type operator/(HIP_vector_type a, const HIP_vector_type &b) { return a.operator/=(b); } \
    };
#define WL_FROM_SCALAR template <class A, WL_IF_CONVERTIBLE(A)> WL_HOST_DEVICE explicit constexpr HIP_vector_type(A a)
#define WL_FROM_ELEMENTS(...) template <__VA_ARGS__> WL_HOST_DEVICE constexpr HIP_vector_type
WL_HIP_VECTOR(1, 1, WL_EACH_OF_1, WL_FROM_SCALAR : x(T(a)) {})
WL_HIP_VECTOR(2, 2, WL_EACH_OF_2, WL_FROM_SCALAR : x(T(a)), y(T(a)) {}
              WL_FROM_ELEMENTS(class A, class B)(A a, B b) : x(T(a)), y(T(b)) {})
WL_HIP_VECTOR(3, 1, WL_EACH_OF_3, WL_FROM_SCALAR : x(T(a)), y(T(a)), z(T(a)) {}
              WL_FROM_ELEMENTS(class A, class B, class C)(A a, B b, C c) : x(T(a)), y(T(b)), z(T(c)) {})
WL_HIP_VECTOR(4, 4, WL_EACH_OF_4, WL_FROM_SCALAR : x(T(a)), y(T(a)), z(T(a)), w(T(a)) {}
              WL_FROM_ELEMENTS(class A, class B, class C, class D)(A a, B b, C c, D d)
                  : x(T(a)), y(T(b)), z(T(c)), w(T(d)) {})

// Members are called by name, since a project may have operators of its own for the same types.
#define WL_V HIP_vector_type<T, n>
#define WL_GIVES_VECTOR() WL_V
#define WL_GIVES_BOOL() bool
#define WL_WITH_SCALAR(Result, op, result)                                                                    \
    template <class T, unsigned n, class U> WL_HOST_DEVICE Result() operator op(const WL_V &left, U right) {    \
        WL_V a = left, b(right);                                                                              \
        return result;                                                                                        \
    }                                                                                                         \
    template <class T, unsigned n, class U> WL_HOST_DEVICE Result() operator op(U left, const WL_V &right) {    \
        WL_V a(left), b = right;                                                                              \
        return result;                                                                                        \
    }
#define WL_WITH_EITHER(Result, op, result)                                                                 \
    template <class T, unsigned n> WL_HOST_DEVICE Result() operator op(const WL_V &left, const WL_V &b) {    \
        WL_V a = left;                                                                                     \
        return result;                                                                                     \
    }                                                                                                      \
    WL_WITH_SCALAR(Result, op, result)
WL_WITH_SCALAR(WL_GIVES_VECTOR, *, a.operator*=(b))
WL_WITH_SCALAR(WL_GIVES_VECTOR, /, a.operator/=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, +, a.operator+=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, -, a.operator-=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, %, a.operator%=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, &, a.operator&=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, |, a.operator|=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, ^, a.operator^=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, <<, a.operator<<=(b))
WL_WITH_EITHER(WL_GIVES_VECTOR, >>, a.operator>>=(b))
WL_WITH_EITHER(WL_GIVES_BOOL, ==, a.__equals(b))
WL_WITH_EITHER(WL_GIVES_BOOL, !=, !a.__equals(b))

#define WL_HIP_VECTORS(name, T)                                                       \
    typedef HIP_vector_type<T, 1> name##1;                                            \
    typedef HIP_vector_type<T, 2> name##2;                                            \
    typedef HIP_vector_type<T, 3> name##3;                                            \
    typedef HIP_vector_type<T, 4> name##4;                                            \
    WL_HOST_DEVICE name##1 make_##name##1(T x) { return name##1(x); }                 \
    WL_HOST_DEVICE name##2 make_##name##2(T x, T y) { return name##2(x, y); }         \
    WL_HOST_DEVICE name##3 make_##name##3(T x, T y, T z) { return name##3(x, y, z); } \
    WL_HOST_DEVICE name##4 make_##name##4(T x, T y, T z, T w) { return name##4(x, y, z, w); }
WL_HIP_VECTORS(char, char)
WL_HIP_VECTORS(uchar, unsigned char)
WL_HIP_VECTORS(short, short)
WL_HIP_VECTORS(ushort, unsigned short)
WL_HIP_VECTORS(int, int)
WL_HIP_VECTORS(uint, unsigned int)
WL_HIP_VECTORS(long, long)
WL_HIP_VECTORS(ulong, unsigned long)
WL_HIP_VECTORS(longlong, long long)
WL_HIP_VECTORS(ulonglong, unsigned long long)
WL_HIP_VECTORS(float, float)
WL_HIP_VECTORS(double, double)

struct dim3 {
    unsigned int x, y, z;
    WL_HOST_DEVICE constexpr dim3(unsigned int vx = 1, unsigned int vy = 1, unsigned int vz = 1) : x(vx), y(vy), z(vz) {}
};

template <class T> WL_DEVICE T __ldg(const T *address) { return *address; }
