// Shorthands for wrapping a PTX instruction. Its text must be a literal, so each choice of tags is an overload.
#pragma once
#include <__wl/async_copy.h>
#include <__wl/ptx/tags.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

// The toolkits that declare a function, and the targets on which a kernel may reach it.
#define WL_PTX_MARKS(toolkits, targets) __wl_declared(toolkits) __wl_needs(targets) WL_DEVICE
// As in the toolkit, all are templates, even those with nothing to deduce.
#define WL_PTX(toolkits, targets) template <class = void> WL_PTX_MARKS(toolkits, targets)

// Hopper's instructions, by the PTX version that brought them.
#define WL_HOPPER_80 "sm_90+ & ptx8.0+"
#define WL_HOPPER_81 "sm_90+ & ptx8.1+"
#define WL_HOPPER_83 "sm_90+ & ptx8.3+"
#define WL_HOPPER_86 "sm_90+ & ptx8.6+"

#define WL_SHARED(pointer) "r"(__wl::shared_address(pointer))
#define WL_GLOBAL(pointer) "l"(__cvta_generic_to_global(pointer))
#define WL_B32(value) "r"(__builtin_bit_cast(uint32_t, value))
#define WL_B64(value) "l"(__builtin_bit_cast(uint64_t, value))
#define WL_COMPLETES ".mbarrier::complete_tx::bytes"
#define WL_IF(...) ::std::enable_if_t<(__VA_ARGS__), int> = 0

// Returns the predicate `yes`, which the instruction sets. Its inputs are numbered from %1.
#define WL_RETURN_PREDICATE(instruction, ...) \
    unsigned answer; \
    asm volatile("{ .reg .pred yes; " instruction "; selp.u32 %0, 1, 0, yes; }" : "=r"(answer) : __VA_ARGS__ : "memory"); \
    return answer != 0;

// The rank is deduced, because a list in braces also fits every longer array.
#define WL_OF_RANK(rank) template <size_t Rank, WL_IF(Rank == rank)>

// Stamps a family for each rank of tensor. The coordinates `at` are the first operands, and four more can follow.
#define WL_EACH_RANK(family, ...) \
    family(1, "{%0}", "%1", "%2", "%3", "%4", ("r"(at[0])), __VA_ARGS__) \
    family(2, "{%0, %1}", "%2", "%3", "%4", "%5", ("r"(at[0]), "r"(at[1])), __VA_ARGS__) \
    family(3, "{%0, %1, %2}", "%3", "%4", "%5", "%6", ("r"(at[0]), "r"(at[1]), "r"(at[2])), __VA_ARGS__) \
    family(4, "{%0, %1, %2, %3}", "%4", "%5", "%6", "%7", ("r"(at[0]), "r"(at[1]), "r"(at[2]), "r"(at[3])), __VA_ARGS__) \
    family(5, "{%0, %1, %2, %3, %4}", "%5", "%6", "%7", "%8", \
           ("r"(at[0]), "r"(at[1]), "r"(at[2]), "r"(at[3]), "r"(at[4])), __VA_ARGS__)
