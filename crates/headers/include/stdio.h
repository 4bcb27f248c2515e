#pragma once
#include <__wl/macros.h>
#include <__wl/size_types.h>

#define EOF (-1)

// The compiler packs the arguments and calls the driver's vprintf.
WL_HD int printf(const char *format, ...);
