// The host compiler that nvcc preprocesses with.

#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 0
#define __GNUG__ 12
#define __GNUC_STDC_INLINE__ 1
#define __VERSION__ "12.2.0"
#define __FLT_EVAL_METHOD__ 0
#define __LONG_LONG_WIDTH__ 64
