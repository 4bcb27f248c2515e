// Written by `cargo xtask math`, from xtask/math/generate.py. Do not edit.
#pragma once
#include <__wl/math/primitives.h>

namespace __wl {
namespace math {

// Each constant is `name + name_low`, and the two parts have the same sign.
template <class T> struct Constant;

template <> struct Constant<float> {
    static constexpr float ln2 = 0x1.62e42ep-1f, ln2_low = 0x1.efa39ep-25f;
    static constexpr float ln10 = 0x1.26bb1ap+1f, ln10_low = 0x1.bb5552p-23f;
    static constexpr float log2_e = 0x1.715476p+0f, log2_e_low = 0x1.4ae0cp-26f;
    static constexpr float log2_10 = 0x1.a934fp+1f, log2_10_low = 0x1.2f346ep-24f;
    static constexpr float log10_e = 0x1.bcb7bp-2f, log10_e_low = 0x1.526e5p-26f;
    static constexpr float log10_2 = 0x1.344134p-2f, log10_2_low = 0x1.09f7ap-26f;
    static constexpr float pi = 0x1.921fb4p+1f, pi_low = 0x1.4442d2p-23f;
    static constexpr float inverse_pi = 0x1.45f306p-2f, inverse_pi_low = 0x1.b9391p-27f;
    static constexpr float root_pi = 0x1.c5bf88p+0f, root_pi_low = 0x1.1b4ef6p-24f;
    static constexpr float root_two = 0x1.6a09e6p+0f, root_two_low = 0x1.9fcef4p-26f;
    static constexpr float twelfth = 0x1.555554p-4f, twelfth_low = 0x1.555556p-28f;
    static constexpr float stirling = 0x1.acfe38p-2f, stirling_low = 0x1.0c97d6p-26f;
    static constexpr float half_pi_1 = 0x1.921fb4p+0f;
    static constexpr float half_pi_2 = 0x1.4442dp-24f;
    static constexpr float half_pi_3 = 0x1.846988p-48f;
};

template <> struct Constant<double> {
    static constexpr double ln2 = 0x1.62e42fefa39efp-1, ln2_low = 0x1.abc9e3b39803fp-56;
    static constexpr double ln10 = 0x1.26bb1bbb55515p+1, ln10_low = 0x1.05ba95b58ae0bp-52;
    static constexpr double log2_e = 0x1.71547652b82fep+0, log2_e_low = 0x1.777d0ffda0d24p-56;
    static constexpr double log2_10 = 0x1.a934f0979a371p+1, log2_10_low = 0x1.7f2495fb7fa6dp-53;
    static constexpr double log10_e = 0x1.bcb7b1526e50ep-2, log10_e_low = 0x1.95355baaafad3p-57;
    static constexpr double log10_2 = 0x1.34413509f79fep-2, log10_2_low = 0x1.e623e2566b02ep-55;
    static constexpr double pi = 0x1.921fb54442d18p+1, pi_low = 0x1.1a62633145c07p-53;
    static constexpr double inverse_pi = 0x1.45f306dc9c882p-2, inverse_pi_low = 0x1.4a7f09d5f47d5p-55;
    static constexpr double root_pi = 0x1.c5bf891b4ef6ap+0, root_pi_low = 0x1.4f38760a41abbp-53;
    static constexpr double root_two = 0x1.6a09e667f3bccp+0, root_two_low = 0x1.21165f626cdd5p-53;
    static constexpr double twelfth = 0x1.5555555555555p-4, twelfth_low = 0x1.5555555555555p-58;
    static constexpr double stirling = 0x1.acfe390c97d69p-2, stirling_low = 0x1.3494bc9001442p-56;
    static constexpr double half_pi_1 = 0x1.921fb54442d18p+0;
    static constexpr double half_pi_2 = 0x1.1a62633145c06p-54;
    static constexpr double half_pi_3 = 0x1.c1cd129024e08p-107;
};

}  // namespace math
}  // namespace __wl
