// Type names that nvcc's units get from the host's <sys/types.h>, as on 64-bit Linux.
#pragma once

typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

typedef unsigned char u_char, u_int8_t;
typedef unsigned short u_short, u_int16_t;
typedef unsigned int u_int, u_int32_t;
typedef unsigned long u_long, u_int64_t;

typedef long ssize_t;
typedef long off_t, off64_t;
