// The device heap, which the driver provides, and the host functions that launch code names most.
#pragma once
#include <__wl/device/heap.h>
#include <__wl/macros.h>
#include <__wl/size_types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

void abort(void);
void exit(int status);
int rand(void);
int atoi(const char *text);
char *getenv(const char *name);
