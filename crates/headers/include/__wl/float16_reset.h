// Forgets the parameters of <__wl/float16_api.h>, so that the next format can set its own.

#undef WL_ONE
#undef WL_TWO
#undef WL_ONE_RAW
#undef WL_TWO_RAW
#undef WL_OTHER
#undef WL_FORMAT
#undef WL_BASIC
#undef WL_ARITHMETIC
#undef WL_MASKS
#undef WL_DIRECTED_SPACE
#undef WL_CONVERTIBLE
