// The features that C++14 adds or changes.

#define __cpp_aggregate_nsdmi 201304L
#define __cpp_constexpr 201304L
#define __cpp_decltype_auto 201304L
#define __cpp_digit_separators 201309L
#define __cpp_generic_lambdas 201304L
#define __cpp_init_captures 201304L
#define __cpp_return_type_deduction 201304L
#define __cpp_sized_deallocation 201309L
#define __cpp_variable_templates 201304L
