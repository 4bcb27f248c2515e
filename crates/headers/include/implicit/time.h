// What nvcc's units get from the host's <time.h>, as on 64-bit Linux. `clock` is with the other counters.
#pragma once

typedef long clock_t;
typedef long time_t;

#define CLOCKS_PER_SEC ((clock_t)1000000)
#define TIME_UTC 1
