#pragma warplens textual
// Unguarded: each inclusion looks at NDEBUG again.
#include <__wl/assertion.h>

#undef assert
#ifdef NDEBUG
#define assert __WL_ASSERT_OFF
#else
#define assert __WL_ASSERT_ON
#endif
#ifndef __cplusplus
#define static_assert _Static_assert
#endif
