// Shorthands for the library headers. Like every WL_* macro, they are invisible to users.
#pragma once

#define WL_HD __host__ __device__
#define WL_DEVICE __device__ __forceinline__

// Gives a name of `std` to `cuda::std` as well.
#define WL_SHARE(name) using ::std::name;
