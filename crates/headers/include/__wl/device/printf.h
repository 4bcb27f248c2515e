// The device's printf.
#pragma once
#include <__wl/macros.h>

// The compiler packs the arguments and calls the driver's vprintf.
WL_HD int printf(const char *format, ...);
