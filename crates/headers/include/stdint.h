// Fixed-width integers, with the types that nvcc's x86-64 Linux host gives them: kernel names depend on those.
#pragma once

#define WL_INTEGER(name, type) typedef signed type name; typedef unsigned type u##name;
WL_INTEGER(int8_t, char)
WL_INTEGER(int16_t, short)
WL_INTEGER(int32_t, int)
WL_INTEGER(int64_t, long)
WL_INTEGER(int_least8_t, char)
WL_INTEGER(int_least16_t, short)
WL_INTEGER(int_least32_t, int)
WL_INTEGER(int_least64_t, long)
WL_INTEGER(int_fast8_t, char)
WL_INTEGER(int_fast16_t, long)
WL_INTEGER(int_fast32_t, long)
WL_INTEGER(int_fast64_t, long)
WL_INTEGER(intptr_t, long)
WL_INTEGER(intmax_t, long)

#define INT8_MIN (-127 - 1)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT8_C(n) n
#define UINT8_C(n) n

#define INT16_MIN (-32767 - 1)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT16_C(n) n
#define UINT16_C(n) n

#define INT32_MIN (-2147483647 - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295U
#define INT32_C(n) n
#define UINT32_C(n) n##U

#define INT64_MIN (-9223372036854775807L - 1)
#define INT64_MAX 9223372036854775807L
#define UINT64_MAX 18446744073709551615UL
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL

#define INT_LEAST8_MIN INT8_MIN
#define INT_LEAST8_MAX INT8_MAX
#define UINT_LEAST8_MAX UINT8_MAX
#define INT_LEAST16_MIN INT16_MIN
#define INT_LEAST16_MAX INT16_MAX
#define UINT_LEAST16_MAX UINT16_MAX
#define INT_LEAST32_MIN INT32_MIN
#define INT_LEAST32_MAX INT32_MAX
#define UINT_LEAST32_MAX UINT32_MAX
#define INT_LEAST64_MIN INT64_MIN
#define INT_LEAST64_MAX INT64_MAX
#define UINT_LEAST64_MAX UINT64_MAX
#define INT_FAST8_MIN INT8_MIN
#define INT_FAST8_MAX INT8_MAX
#define UINT_FAST8_MAX UINT8_MAX
#define INT_FAST16_MIN INT64_MIN
#define INT_FAST16_MAX INT64_MAX
#define UINT_FAST16_MAX UINT64_MAX
#define INT_FAST32_MIN INT64_MIN
#define INT_FAST32_MAX INT64_MAX
#define UINT_FAST32_MAX UINT64_MAX
#define INT_FAST64_MIN INT64_MIN
#define INT_FAST64_MAX INT64_MAX
#define UINT_FAST64_MAX UINT64_MAX
#define INTPTR_MIN INT64_MIN
#define INTPTR_MAX INT64_MAX
#define UINTPTR_MAX UINT64_MAX
#define INTMAX_MIN INT64_MIN
#define INTMAX_MAX INT64_MAX
#define UINTMAX_MAX UINT64_MAX
#define INTMAX_C(n) n##L
#define UINTMAX_C(n) n##UL
#define PTRDIFF_MIN INT64_MIN
#define PTRDIFF_MAX INT64_MAX
#define SIZE_MAX UINT64_MAX
