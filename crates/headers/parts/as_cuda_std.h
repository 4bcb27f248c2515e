// Makes the parts that follow declare libcu++, whose functions all run on both sides.
#undef WL_BEGIN
#undef WL_END
#undef WL_PLAIN
#undef WL_CONSTEXPR
#undef WL_CONSTEXPR_17
#undef WL_CONSTEXPR_20
#define WL_BEGIN namespace cuda::std { inline namespace __4 {
#define WL_END } }
#define WL_PLAIN WL_HD
#define WL_CONSTEXPR WL_HD constexpr
#define WL_CONSTEXPR_17 WL_HD constexpr
#define WL_CONSTEXPR_20 WL_HD constexpr
