#pragma warplens textual
// In CUDA this adds nothing to what is implicit. C has no list of the names that are left out, so it needs the real one.
#ifndef __cplusplus
#include_next <time.h>
#endif
