// The part of <stddef.h> that reads the same in C and C++. Every supported GPU is LP64.
#pragma once

typedef unsigned long size_t;
typedef long ptrdiff_t;

#define offsetof(type, member) __builtin_offsetof(type, member)
