// Makes the parts that follow declare the host's library. Device code can call only what is constexpr.
#undef WL_BEGIN
#undef WL_END
#undef WL_PLAIN
#undef WL_CONSTEXPR
#undef WL_CONSTEXPR_17
#undef WL_CONSTEXPR_20
#define WL_BEGIN namespace std {
#define WL_END }
#define WL_PLAIN
#define WL_CONSTEXPR constexpr
#define WL_CONSTEXPR_17 __wl_with(cxx17, constexpr)
#define WL_CONSTEXPR_20 __wl_with(cxx20, constexpr)
