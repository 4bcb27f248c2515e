// Shorthands for the library headers. Like every WL_* macro, they are invisible to users.
#pragma once

#define WL_HD __host__ __device__
#define WL_DEVICE __device__ __forceinline__

// Gives a name of `std` to `cuda::std` as well.
#define WL_SHARE(name) using ::std::name;

// A list with commas passes through macros in brackets, and `WL_UNWRAP list` takes them off.
#define WL_UNWRAP(...) __VA_ARGS__
