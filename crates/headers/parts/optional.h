// An optional value, for the trivially copyable types that kernels pass around.

WL_BEGIN
struct nullopt_t {
    WL_CONSTEXPR explicit nullopt_t(int) {}
};
inline constexpr nullopt_t nullopt{0};

template <class T> class optional {
    union {
        char nothing;
        T item;
    };
    bool engaged;

public:
    typedef T value_type;

    WL_CONSTEXPR optional() noexcept : nothing(), engaged(false) {}
    WL_CONSTEXPR optional(nullopt_t) noexcept : nothing(), engaged(false) {}
    template <class U = T, enable_if_t<__is_convertible(U, T) && !__is_same(remove_cvref_t<U>, optional), int> = 0>
    WL_CONSTEXPR optional(U &&value) : item(static_cast<U &&>(value)), engaged(true) {}

    WL_CONSTEXPR bool has_value() const noexcept { return engaged; }
    WL_CONSTEXPR explicit operator bool() const noexcept { return engaged; }
    WL_CONSTEXPR_20 void reset() noexcept { engaged = false; }
    template <class U> WL_CONSTEXPR T value_or(U &&fallback) const { return engaged ? item : static_cast<T>(fallback); }

#define WL_OPTIONAL_ACCESS(cv) \
    WL_CONSTEXPR cv T &operator*() cv { return item; } \
    WL_CONSTEXPR cv T *operator->() cv { return __builtin_addressof(item); } \
    WL_CONSTEXPR cv T &value() cv { \
        if (!engaged) __builtin_trap(); \
        return item; \
    }
    WL_OPTIONAL_ACCESS()
    WL_OPTIONAL_ACCESS(const)

    friend WL_CONSTEXPR bool operator==(const optional &a, const optional &b) {
        return a.engaged == b.engaged && (!a.engaged || a.item == b.item);
    }
    friend WL_CONSTEXPR bool operator!=(const optional &a, const optional &b) { return !(a == b); }
};

template <class T> WL_CONSTEXPR optional<decay_t<T>> make_optional(T &&value) {
    return optional<decay_t<T>>(static_cast<T &&>(value));
}
WL_END
