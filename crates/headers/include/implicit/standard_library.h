// What nvcc's runtime header drags in from the host's library, and sources use without an #include.
#pragma once
#include <__wl/assertion.h>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

// An indexed header cannot ask `#ifdef NDEBUG`, so `assert` asks where it is used: only an undefined NDEBUG
// pastes into __WL_PROBE_NDEBUG, whose comma moves __WL_ASSERT_ON into second place.
#define __WL_PROBE_NDEBUG ~, __WL_ASSERT_ON
#define __WL_SECOND(first, second, ...) second
#define __WL_PICK_ASSERT(...) __WL_SECOND(__VA_ARGS__, __WL_ASSERT_OFF, ~)
#define __WL_PASTE_PROBE(value) __WL_PICK_ASSERT(__WL_PROBE_##value)
#define __WL_PROBE(value) __WL_PASTE_PROBE(value)
#define assert __WL_PROBE(NDEBUG)
