#pragma once
#include <__wl/device/printf.h>
#include <__wl/macros.h>
#include <__wl/size_types.h>

#define EOF (-1)
