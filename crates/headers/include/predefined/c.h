// What Clang predefines for C on a GPU, where `long double` is `double`.

#define __GNUC_STDC_INLINE__ 1
#define __BIGGEST_ALIGNMENT__ 8
#define __WINT_TYPE__ int
#define __WINT_MAX__ 2147483647

#define __INT64_TYPE__ long long int
#define __INT64_MAX__ 9223372036854775807LL
#define __INT64_C(c) c##LL
#define __UINT64_TYPE__ long long unsigned int
#define __UINT64_MAX__ 18446744073709551615ULL
#define __UINT64_C(c) c##ULL

#define __INTMAX_TYPE__ long long int
#define __INTMAX_MAX__ 9223372036854775807LL
#define __INTMAX_C(c) c##LL
#define __UINTMAX_TYPE__ long long unsigned int
#define __UINTMAX_MAX__ 18446744073709551615ULL
#define __UINTMAX_C(c) c##ULL

#define __SIZEOF_LONG_DOUBLE__ 8
#define __LDBL_MANT_DIG__ 53
#define __LDBL_DIG__ 15
#define __LDBL_MIN_EXP__ (-1021)
#define __LDBL_MAX_EXP__ 1024
#define __LDBL_MIN__ 2.2250738585072014e-308L
#define __LDBL_MAX__ 1.7976931348623157e+308L
#define __LDBL_EPSILON__ 2.2204460492503131e-16L
