#pragma warplens textual
// Textual, because C and C++ disagree about NULL and wchar_t.
#pragma once
#ifdef __cplusplus
#include <cstddef>
#else
#include <__wl/size_types.h>
#undef NULL
#define NULL ((void *)0)
typedef int wchar_t;
typedef struct __attribute__((aligned(8))) { double __widest; } max_align_t;
#endif
