// The operations of cuda::atomic and cuda::atomic_ref, for any trivially copyable type of 1, 2, 4 or 8 bytes.
#pragma once
#include <__wl/api.h>
#include <cuda/std/type_traits>

namespace cuda {
namespace std {
inline namespace __4 {
// The values are those of the __ATOMIC_* constants.
enum memory_order {
    memory_order_relaxed,
    memory_order_consume,
    memory_order_acquire,
    memory_order_release,
    memory_order_acq_rel,
    memory_order_seq_cst
};
enum thread_scope { thread_scope_system = 0, thread_scope_device = 1, thread_scope_block = 2, thread_scope_thread = 10 };
}
}

using ::cuda::std::thread_scope;
using ::cuda::std::thread_scope_block;
using ::cuda::std::thread_scope_device;
using ::cuda::std::thread_scope_system;
using ::cuda::std::thread_scope_thread;
using ::cuda::std::memory_order;
#define WL_ORDER_NAME(name) inline constexpr memory_order memory_order_##name = ::cuda::std::memory_order_##name;
WL_ORDER_NAME(relaxed)
WL_ORDER_NAME(consume)
WL_ORDER_NAME(acquire)
WL_ORDER_NAME(release)
WL_ORDER_NAME(acq_rel)
WL_ORDER_NAME(seq_cst)
}

// The builtins want a constant order. `call` is a macro that takes one.
#define WL_BY_ORDER(call) \
    switch (order) { \
    case cuda::std::memory_order_relaxed: return call(0); \
    case cuda::std::memory_order_consume: \
    case cuda::std::memory_order_acquire: return call(2); \
    case cuda::std::memory_order_release: return call(3); \
    case cuda::std::memory_order_acq_rel: return call(4); \
    default: return call(5); \
    }
#define WL_ORDER cuda::memory_order order = cuda::std::memory_order_seq_cst
// The toolkit always writes a scope on `atom`, which older GPUs do not take.
#define WL_SCOPED __wl_needs("sm_60+")

namespace __wl {
// The instructions, on a word of 4 or 8 bytes. The first three scopes have the numbers that the builtins use.
template <class Word, cuda::thread_scope Scope> struct atomic_word {
    static constexpr int scope = Scope == cuda::thread_scope_thread ? 2 : int(Scope);

    static WL_HOST_DEVICE Word load(Word *place, cuda::memory_order order) {
        if (order == cuda::std::memory_order_relaxed) return __scoped_atomic_load_n(place, 0, scope);
        if (order == cuda::std::memory_order_seq_cst) return __scoped_atomic_load_n(place, 5, scope);
        return __scoped_atomic_load_n(place, 2, scope);
    }

    static WL_HOST_DEVICE void store(Word *place, Word value, cuda::memory_order order) {
        if (order == cuda::std::memory_order_relaxed) __scoped_atomic_store_n(place, value, 0, scope);
        else if (order == cuda::std::memory_order_seq_cst) __scoped_atomic_store_n(place, value, 5, scope);
        else __scoped_atomic_store_n(place, value, 3, scope);
    }

    // A failure has the order of a success, less its release.
#define WL_SWAP_IF(order) \
    __scoped_atomic_compare_exchange_n(place, &expected, value, false, order, order == 3 ? 0 : order == 4 ? 2 : order, scope)
    WL_SCOPED static WL_HOST_DEVICE bool compare_exchange(Word *place, Word &expected, Word value, cuda::memory_order order) {
        WL_BY_ORDER(WL_SWAP_IF)
    }

#define WL_OPERANDS(order) (place, value, order, scope)
#define WL_READ_MODIFY_WRITE(name) \
    WL_SCOPED static WL_HOST_DEVICE Word name(Word *place, Word value, cuda::memory_order order) { \
        WL_BY_ORDER(__scoped_atomic_##name WL_OPERANDS) \
    }
    WL_READ_MODIFY_WRITE(exchange_n)
    WL_READ_MODIFY_WRITE(fetch_add)
    WL_READ_MODIFY_WRITE(fetch_and)
    WL_READ_MODIFY_WRITE(fetch_or)
    WL_READ_MODIFY_WRITE(fetch_xor)
    WL_READ_MODIFY_WRITE(fetch_min)
    WL_READ_MODIFY_WRITE(fetch_max)
};

template <class T> struct atomic_step { typedef T type; static constexpr int scale = 1; };
template <class T> struct atomic_step<T *> { typedef ptrdiff_t type; static constexpr int scale = sizeof(T); };

// `Self` has `__address()`. A value below 4 bytes is changed by swapping the aligned word around it.
template <class Self, class T, cuda::thread_scope Scope> class atomic_operations {
    typedef typename ::cuda::std::__detail::sized_integer<sizeof(T), false>::without_sign Bits;
    typedef std::conditional_t<(sizeof(T) < 4), unsigned, Bits> Word;
    typedef atomic_word<Word, Scope> words;
    typedef typename atomic_step<T>::type Step;

    WL_HOST_DEVICE T *address() const { return static_cast<const Self *>(this)->__address(); }
    WL_HOST_DEVICE unsigned offset() const { return sizeof(T) < 4 ? size_t(address()) % 4 : 0; }
    WL_HOST_DEVICE Word *word() const { return (Word *)((char *)address() - offset()); }
    WL_HOST_DEVICE Bits bits_in(Word whole) const { return Bits(whole >> 8 * offset()); }
    static WL_HOST_DEVICE Bits to_bits(T value) { return __builtin_bit_cast(Bits, value); }
    static WL_HOST_DEVICE T from_bits(Bits bits) { return __builtin_bit_cast(T, bits); }

public:
    typedef T value_type;
    static constexpr bool is_always_lock_free = true;
    WL_HD bool is_lock_free() const noexcept { return true; }

    WL_HOST_DEVICE T load(WL_ORDER) const { return from_bits(bits_in(words::load(word(), order))); }
    WL_HOST_DEVICE operator T() const { return load(); }

    WL_HOST_DEVICE void store(T value, WL_ORDER) const {
        if constexpr (sizeof(T) < 4) exchange(value, order);
        else words::store(word(), to_bits(value), order);
    }

    WL_HOST_DEVICE bool compare_exchange_strong(T &expected, T value, WL_ORDER) const {
        Word seen = to_bits(expected);
        if constexpr (sizeof(T) < 4) {
            Word change = Word(to_bits(expected) ^ to_bits(value)) << 8 * offset();
            seen = words::load(word(), order == cuda::std::memory_order_release ? cuda::std::memory_order_relaxed : order);
            while (bits_in(seen) == to_bits(expected))
                if (words::compare_exchange(word(), seen, seen ^ change, order)) return true;
        } else {
            if (words::compare_exchange(word(), seen, to_bits(value), order)) return true;
        }
        expected = from_bits(bits_in(seen));
        return false;
    }

    // One order that covers both the success and the failure.
    WL_HOST_DEVICE bool compare_exchange_strong(T &expected, T value, cuda::memory_order success, cuda::memory_order failure) const {
        cuda::memory_order order = success > failure ? success : failure;
        if (order == cuda::std::memory_order_release && failure != cuda::std::memory_order_relaxed)
            order = cuda::std::memory_order_acq_rel;
        return compare_exchange_strong(expected, value, order);
    }

    template <class... Orders> WL_HOST_DEVICE bool compare_exchange_weak(T &expected, T value, Orders... orders) const {
        return compare_exchange_strong(expected, value, orders...);
    }

    // Uses the instruction if `native` holds, else swaps in `result`, an expression in `old` and `value`.
#define WL_FETCH(name, Operand, native, instruction, result) \
    WL_HOST_DEVICE T name(Operand value, WL_ORDER) const { \
        if constexpr (sizeof(T) >= 4 && (native)) { \
            return instruction; \
        } else { \
            T old = load(cuda::std::memory_order_relaxed); \
            while (!compare_exchange_strong(old, T(result), order)) {} \
            return old; \
        } \
    }
#define WL_INTEGER_FETCH(name, result) \
    WL_FETCH(name, T, std::is_integral<T>::value, (atomic_word<T, Scope>::name(address(), value, order)), result)
    WL_FETCH(exchange, T, true, from_bits(words::exchange_n(word(), to_bits(value), order)), value)
    WL_FETCH(fetch_add, Step, std::is_scalar<T>::value,
             T((atomic_word<Step, Scope>::fetch_add((Step *)address(), value * atomic_step<T>::scale, order))), old + value)
    WL_INTEGER_FETCH(fetch_and, old & value)
    WL_INTEGER_FETCH(fetch_or, old | value)
    WL_INTEGER_FETCH(fetch_xor, old ^ value)
    WL_INTEGER_FETCH(fetch_min, value < old ? value : old)
    WL_INTEGER_FETCH(fetch_max, old < value ? value : old)
    WL_HOST_DEVICE T fetch_sub(Step value, WL_ORDER) const { return fetch_add(-value, order); }

    WL_HOST_DEVICE T operator+=(Step value) const { return fetch_add(value) + value; }
    WL_HOST_DEVICE T operator-=(Step value) const { return fetch_sub(value) - value; }
    WL_HOST_DEVICE T operator&=(T value) const { return fetch_and(value) & value; }
    WL_HOST_DEVICE T operator|=(T value) const { return fetch_or(value) | value; }
    WL_HOST_DEVICE T operator^=(T value) const { return fetch_xor(value) ^ value; }
    WL_HOST_DEVICE T operator++() const { return *this += 1; }
    WL_HOST_DEVICE T operator--() const { return *this -= 1; }
    WL_HOST_DEVICE T operator++(int) const { return fetch_add(1); }
    WL_HOST_DEVICE T operator--(int) const { return fetch_sub(1); }

    // Waiters poll, so there is nobody to wake.
    __wl_needs("sm_70+") WL_HOST_DEVICE void wait(T old, WL_ORDER) const {
        while (to_bits(load(order)) == to_bits(old)) {}
    }
    WL_HOST_DEVICE void notify_one() const {}
    WL_HOST_DEVICE void notify_all() const {}
};
}
