// launch: {"grid":[1,1,1],"block":[1,1,1],"shared":0,"args":[{"buf":"f64","n":20,"init":"zeros"}],"tol":0}
// Type traits and numeric limits. NVRTC accepts the same assertions.
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
using namespace cuda::std;

enum class Colour : short { red };
struct Empty {};
struct Base { int value; };
struct Derived final : Base { explicit __device__ Derived(int); };
struct Owner { __device__ ~Owner() {} };
struct Twice { __device__ float operator()(int x) const { return 2.0f * x; } };
union Word { int whole; char bytes[4]; };

static_assert(is_integral_v<const char> && is_integral_v<bool> && !is_integral_v<float> && !is_integral_v<int &>);
static_assert(is_floating_point_v<volatile double> && is_arithmetic_v<float> && !is_arithmetic_v<Colour>);
static_assert(is_signed_v<float> && is_signed_v<int8_t> && is_unsigned_v<bool> && !is_unsigned_v<Base>);
static_assert(is_pointer_v<int *const> && !is_pointer_v<int[2]> && is_array_v<int[2]> && is_array_v<int[]>);
static_assert(is_enum_v<Colour> && is_union_v<Word> && is_class_v<Base> && !is_class_v<Word> && is_scalar_v<Colour>);
static_assert(is_function_v<int(int)> && !is_function_v<int (*)(int)> && is_object_v<int> && !is_object_v<int &>);
static_assert(is_const_v<int *const> && !is_const_v<const int *> && !is_const_v<const int &> && is_void_v<const void>);
static_assert(is_empty_v<Empty> && is_final_v<Derived> && is_aggregate_v<Base> && is_base_of_v<Base, Derived>);
static_assert(is_trivially_copyable_v<Base> && is_trivially_destructible_v<Base> && !is_trivially_destructible_v<Owner>);
static_assert(is_constructible_v<Derived, int> && !is_convertible_v<int, Derived> && is_convertible_v<Derived *, Base *>);
static_assert(!is_default_constructible_v<Derived> && is_copy_constructible_v<Base> && !is_copy_assignable_v<const int>);
static_assert(rank_v<int[2][3]> == 2 && extent_v<int[2][3], 1> == 3 && alignment_of_v<double> == 8);

static_assert(is_same_v<remove_cvref_t<const int &>, int> && is_same_v<remove_pointer_t<const int *const>, const int>);
static_assert(is_same_v<decay_t<const int (&)[3]>, const int *> && is_same_v<decay_t<int(int)>, int (*)(int)>);
static_assert(is_same_v<make_unsigned_t<const char>, const unsigned char> && is_same_v<make_signed_t<unsigned long long>, long long>);
static_assert(is_same_v<underlying_type_t<Colour>, short> && is_same_v<add_lvalue_reference_t<void>, void>);
static_assert(is_same_v<common_type_t<char, const short &, float>, float> && is_same_v<remove_all_extents_t<int[2][3]>, int>);
static_assert(is_same_v<invoke_result_t<Twice, char>, float> && is_invocable_v<Twice, int> && !is_invocable_v<Twice, Base>);
static_assert(is_same_v<make_index_sequence<3>, index_sequence<0, 1, 2>> && index_sequence_for<int, char>::size() == 2);
static_assert(conjunction_v<true_type, negation<false_type>> && !conjunction_v<false_type, int> && disjunction_v<true_type, int>);

template <class T, class = void> struct has_value : false_type {};
template <class T> struct has_value<T, void_t<decltype(declval<T>().value)>> : true_type {};
static_assert(has_value<Derived>() && !has_value<Empty>());

static_assert(numeric_limits<int8_t>::min() == -128 && numeric_limits<uint16_t>::max() == 65535 && numeric_limits<bool>::max());
static_assert(numeric_limits<const int>::lowest() == -2147483647 - 1 && numeric_limits<unsigned long long>::max() == ~0ull);
static_assert(numeric_limits<long long>::digits == 63 && numeric_limits<unsigned long long>::digits10 == 19);
static_assert(numeric_limits<float>::digits == 24 && numeric_limits<double>::max_exponent == 1024);
static_assert(numeric_limits<float>::infinity() > numeric_limits<float>::max() && !numeric_limits<Base>::is_specialized);

template <class T, class Wide> __device__ void limits(double *out)
{
    using L = numeric_limits<T>;
    out[0] = Wide(L::min());
    out[1] = Wide(L::lowest());
    out[2] = Wide(L::epsilon());
    out[3] = Wide(L::denorm_min());
    out[4] = Wide(L::infinity());
}

extern "C" __global__ void k(double *out)
{
    limits<float, double>(out);
    limits<double, double>(out + 5);
    limits<__half, float>(out + 10);
    limits<__nv_bfloat16, float>(out + 15);
}
