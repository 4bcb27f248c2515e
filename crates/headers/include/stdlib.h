// The device heap, which the driver provides, and the host functions that launch code names most.
#pragma once
#include <__wl/macros.h>
#include <__wl/size_types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

WL_HD void *malloc(size_t size) __asm("malloc");
WL_HD void free(void *block) __asm("free");

void abort(void);
void exit(int status);
int rand(void);
int atoi(const char *text);
char *getenv(const char *name);
