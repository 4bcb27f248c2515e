// The features that C++17 adds or changes.

#define __cpp_aggregate_bases 201603L
#define __cpp_aligned_new 201606L
#define __cpp_capture_star_this 201603L
#define __cpp_constexpr 201603L
#define __cpp_deduction_guides 201703L
#define __cpp_enumerator_attributes 201411L
#define __cpp_fold_expressions 201603L
#define __cpp_guaranteed_copy_elision 201606L
#define __cpp_if_constexpr 201606L
#define __cpp_inline_variables 201606L
#define __cpp_namespace_attributes 201411L
#define __cpp_nested_namespace_definitions 201411L
#define __cpp_noexcept_function_type 201510L
#define __cpp_nontype_template_args 201411L
#define __cpp_nontype_template_parameter_auto 201606L
#define __cpp_range_based_for 201603L
#define __cpp_static_assert 201411L
#define __cpp_structured_bindings 201606L
#define __cpp_template_auto 201606L
#define __cpp_template_template_args 201611L
#define __cpp_unicode_characters 201411L
#define __cpp_variadic_using 201611L
