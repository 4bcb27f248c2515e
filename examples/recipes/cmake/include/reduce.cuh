#pragma once

// The Turing build fails here: this is the old finding that the recipe's baseline holds.
inline __device__ int warp_min(int x) { return __reduce_min_sync(0xffffffffu, x); }
