// The functions of the C and C++ libraries that device code can call. They stay beside the real libraries.
#pragma once
#include <__wl/assertion.h>
#include <__wl/device/heap.h>
#include <__wl/device/memory.h>
#include <__wl/device/new.h>
#include <__wl/device/printf.h>
