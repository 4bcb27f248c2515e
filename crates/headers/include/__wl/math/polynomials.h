// Written by `cargo xtask math`, from xtask/math/generate.py. Do not edit.
#pragma once
#include <__wl/math/primitives.h>

namespace __wl {
namespace math {

// e^x = 1 + x + x^2 P(x)
WL_DEVICE float exp_tail(float x) {
    float p = 0x1.6b7092p-10f;
    p = mad(p, x, 0x1.122de2p-7f);
    p = mad(p, x, 0x1.55571ep-5f);
    p = mad(p, x, 0x1.5554a8p-3f);
    p = mad(p, x, 0x1.fffffep-2f);
    return p;
}
WL_DEVICE double exp_tail(double x) {
    double p = 0x1.ae8c31b1c8a92p-26;
    p = mad(p, x, 0x1.28a72b945cd22p-22);
    p = mad(p, x, 0x1.71de76a0ed723p-19);
    p = mad(p, x, 0x1.a019a1f479f11p-16);
    p = mad(p, x, 0x1.a01a017b9c669p-13);
    p = mad(p, x, 0x1.6c16c180c673ap-10);
    p = mad(p, x, 0x1.1111111117f6bp-7);
    p = mad(p, x, 0x1.5555555551a78p-5);
    p = mad(p, x, 0x1.555555555553dp-3);
    p = mad(p, x, 0x1.0000000000006p-1);
    return p;
}

// sinh t = t + t^3 P(t^2)
WL_DEVICE float sinh_tail(float x) {
    float p = 0x1.122f12p-7f;
    p = mad(p, x, 0x1.5554a6p-3f);
    return p;
}
WL_DEVICE double sinh_tail(double x) {
    double p = 0x1.af6240ea3d467p-26;
    p = mad(p, x, 0x1.71ddf699dc8b9p-19);
    p = mad(p, x, 0x1.a01a01b072708p-13);
    p = mad(p, x, 0x1.111111110f5b3p-7);
    p = mad(p, x, 0x1.5555555555559p-3);
    return p;
}

// tanh t = t + t^3 P(t^2)
WL_DEVICE float tanh_tail(float x) {
    float p = -0x1.7567ecp-8f;
    p = mad(p, x, 0x1.52095ep-6f);
    p = mad(p, x, -0x1.b8378p-5f);
    p = mad(p, x, 0x1.1106fep-3f);
    p = mad(p, x, -0x1.555532p-2f);
    return p;
}
WL_DEVICE double tanh_tail(double x) {
    double p = -0x1.0d1ca4041bdf4p-16;
    p = mad(p, x, 0x1.4345fb3785c34p-14);
    p = mad(p, x, -0x1.df32372eccf59p-13);
    p = mad(p, x, 0x1.3361643c7a234p-11);
    p = mad(p, x, -0x1.7d67dd1e84383p-10);
    p = mad(p, x, 0x1.d6cf12fb7eabfp-9);
    p = mad(p, x, -0x1.226e157319413p-7);
    p = mad(p, x, 0x1.664f4772eeaap-6);
    p = mad(p, x, -0x1.ba1ba1b4d37dep-5);
    p = mad(p, x, 0x1.111111110a79dp-3);
    p = mad(p, x, -0x1.55555555554f9p-2);
    return p;
}

// cosh t = 1 + t^2 P(t^2)
WL_DEVICE float cosh_tail(float x) {
    float p = 0x1.6d56ecp-10f;
    p = mad(p, x, 0x1.5554ep-5f);
    p = mad(p, x, 0x1p-1f);
    return p;
}
WL_DEVICE double cosh_tail(double x) {
    double p = 0x1.28b484321f9aap-22;
    p = mad(p, x, 0x1.a01991fd8b3e5p-16);
    p = mad(p, x, 0x1.6c16c1875d60ap-10);
    p = mad(p, x, 0x1.555555554f819p-5);
    p = mad(p, x, 0x1.000000000000dp-1);
    return p;
}

// log(1 + x) = x + x^2 P(x)
WL_DEVICE float log_tail(float x) {
    float p = -0x1.326758p-4f;
    p = mad(p, x, 0x1.06c004p-3f);
    p = mad(p, x, -0x1.0fa6b2p-3f);
    p = mad(p, x, 0x1.22b784p-3f);
    p = mad(p, x, -0x1.542234p-3f);
    p = mad(p, x, 0x1.99a01ep-3f);
    p = mad(p, x, -0x1.000434p-2f);
    p = mad(p, x, 0x1.555558p-2f);
    p = mad(p, x, -0x1.fffff8p-2f);
    return p;
}

// log((2 + u) / (2 - u)) = u + u^3 P(u^2)
WL_DEVICE double log_ratio_tail(double x) {
    double p = 0x1.2f0d692ee9cd8p-18;
    p = mad(p, x, 0x1.39a0df19325afp-16);
    p = mad(p, x, 0x1.746648427014dp-14);
    p = mad(p, x, 0x1.c71c51d5f4d3p-12);
    p = mad(p, x, 0x1.249249423b27ep-9);
    p = mad(p, x, 0x1.999999997f741p-7);
    p = mad(p, x, 0x1.5555555555594p-4);
    return p;
}

// log((2 + u) / (2 - u)) = u + u^3 / 12 + u^5 P(u^2)
WL_DEVICE float log_ratio_fine_tail(float x) {
    float p = 0x1.dfbdbp-12f;
    p = mad(p, x, 0x1.2451d2p-9f);
    p = mad(p, x, 0x1.999a02p-7f);
    return p;
}
WL_DEVICE double log_ratio_fine_tail(double x) {
    double p = 0x1.0e5d8b2d1a7ffp-20;
    p = mad(p, x, 0x1.0f7cd1ce7fa1p-18);
    p = mad(p, x, 0x1.3b1f10b618996p-16);
    p = mad(p, x, 0x1.745ce904f26fp-14);
    p = mad(p, x, 0x1.c71c7230380b2p-12);
    p = mad(p, x, 0x1.24924924558aep-9);
    p = mad(p, x, 0x1.9999999999b47p-7);
    return p;
}

// sin t = t + t^3 P(t^2)
WL_DEVICE float sin_tail(float x) {
    float p = -0x1.98eb98p-13f;
    p = mad(p, x, 0x1.110622p-7f);
    p = mad(p, x, -0x1.555542p-3f);
    return p;
}
WL_DEVICE double sin_tail(double x) {
    double p = 0x1.5d6ce62d9b2f9p-33;
    p = mad(p, x, -0x1.ae5de315a4246p-26);
    p = mad(p, x, 0x1.71de34d0b17fcp-19);
    p = mad(p, x, -0x1.a01a019b519e8p-13);
    p = mad(p, x, 0x1.111111110f27fp-7);
    p = mad(p, x, -0x1.5555555555545p-3);
    return p;
}

// tan t = t + t^3 P(t^2)
WL_DEVICE float tan_tail(float x) {
    float p = 0x1.3ef4a8p-7f;
    p = mad(p, x, 0x1.4c7206p-9f);
    p = mad(p, x, 0x1.962a24p-6f);
    p = mad(p, x, 0x1.b4ba3ap-5f);
    p = mad(p, x, 0x1.1133fcp-3f);
    p = mad(p, x, 0x1.5554cp-2f);
    return p;
}
WL_DEVICE double tan_tail(double x) {
    double p = 0x1.7c03b1e65cc95p-16;
    p = mad(p, x, -0x1.b796fb79052a8p-15);
    p = mad(p, x, 0x1.b26a97fe09a16p-14);
    p = mad(p, x, -0x1.5fe3fa79f05f3p-15);
    p = mad(p, x, 0x1.35c5e38e3dc05p-13);
    p = mad(p, x, 0x1.c6d26cb611e66p-13);
    p = mad(p, x, 0x1.38fa56014966ep-11);
    p = mad(p, x, 0x1.7d3c818ae6d9bp-10);
    p = mad(p, x, 0x1.d6dbc81b37fe8p-9);
    p = mad(p, x, 0x1.226dffbfbfefp-7);
    p = mad(p, x, 0x1.664f4a54852a5p-6);
    p = mad(p, x, 0x1.ba1ba1b0c1833p-5);
    p = mad(p, x, 0x1.111111111d36p-3);
    p = mad(p, x, 0x1.55555555554a4p-2);
    return p;
}

// asin t = t + t^3 P(t^2)
WL_DEVICE float asin_tail(float x) {
    float p = 0x1.83f026p-5f;
    p = mad(p, x, 0x1.c11d98p-8f);
    p = mad(p, x, 0x1.16567cp-5f);
    p = mad(p, x, 0x1.6a62ccp-5f);
    p = mad(p, x, 0x1.3348fep-4f);
    p = mad(p, x, 0x1.555526p-3f);
    return p;
}
WL_DEVICE double asin_tail(double x) {
    double p = 0x1.e6c799864dcfep-5;
    p = mad(p, x, -0x1.36cf4a26f0e9ap-4);
    p = mad(p, x, 0x1.1590d2e12576p-4);
    p = mad(p, x, -0x1.5b3965bd3ee6cp-6);
    p = mad(p, x, 0x1.1b971b318bddfp-6);
    p = mad(p, x, 0x1.ffd086dd6dd6ap-8);
    p = mad(p, x, 0x1.84791a9bf6baap-7);
    p = mad(p, x, 0x1.c8809cee1be2cp-7);
    p = mad(p, x, 0x1.1c599fa11f0f1p-6);
    p = mad(p, x, 0x1.6e8b1112476cdp-6);
    p = mad(p, x, 0x1.f1c72162846c9p-6);
    p = mad(p, x, 0x1.6db6db6107db8p-5);
    p = mad(p, x, 0x1.3333333343aa9p-4);
    p = mad(p, x, 0x1.55555555554ddp-3);
    return p;
}

// atan t = t + t^3 P(t^2)
WL_DEVICE float atan_tail(float x) {
    float p = 0x1.747062p-9f;
    p = mad(p, x, -0x1.06f59p-6f);
    p = mad(p, x, 0x1.5dbd24p-5f);
    p = mad(p, x, -0x1.338896p-4f);
    p = mad(p, x, 0x1.b40856p-4f);
    p = mad(p, x, -0x1.22ef6ap-3f);
    p = mad(p, x, 0x1.99759cp-3f);
    p = mad(p, x, -0x1.5554cap-2f);
    return p;
}
WL_DEVICE double atan_tail(double x) {
    double p = 0x1.af3c2a9a965ccp-17;
    p = mad(p, x, -0x1.37417a0ff51ecp-13);
    p = mad(p, x, 0x1.aac07ebff3d86p-11);
    p = mad(p, x, -0x1.73a83b984ef2fp-9);
    p = mad(p, x, 0x1.d14dfd9d85a16p-8);
    p = mad(p, x, -0x1.c2ff51fdfd16cp-7);
    p = mad(p, x, 0x1.65cb8622058a2p-6);
    p = mad(p, x, -0x1.e7f86ec5a95ebp-6);
    p = mad(p, x, 0x1.2b8aa9f506f5cp-5);
    p = mad(p, x, -0x1.5952abd1e9b9ep-5);
    p = mad(p, x, 0x1.82bb6365a8f4dp-5);
    p = mad(p, x, -0x1.ae55096997cb9p-5);
    p = mad(p, x, 0x1.e1b97f3da4f64p-5);
    p = mad(p, x, -0x1.110e21d2aa6f8p-4);
    p = mad(p, x, 0x1.3b1360a94707cp-4);
    p = mad(p, x, -0x1.745d112838a0ep-4);
    p = mad(p, x, 0x1.c71c7177f1d86p-4);
    p = mad(p, x, -0x1.249249235b8ddp-3);
    p = mad(p, x, 0x1.9999999994b2ap-3);
    p = mad(p, x, -0x1.555555555551dp-2);
    return p;
}

// cos t = 1 + t^2 P(t^2)
WL_DEVICE float cos_tail(float x) {
    float p = 0x1.999a6cp-16f;
    p = mad(p, x, -0x1.6c0b08p-10f);
    p = mad(p, x, 0x1.555548p-5f);
    p = mad(p, x, -0x1p-1f);
    return p;
}
WL_DEVICE double cos_tail(double x) {
    double p = -0x1.8f783bbc2edb2p-37;
    p = mad(p, x, 0x1.1ee980b81864fp-29);
    p = mad(p, x, -0x1.27e4f76860c9fp-22);
    p = mad(p, x, 0x1.a01a019bcb601p-16);
    p = mad(p, x, -0x1.6c16c16c147ebp-10);
    p = mad(p, x, 0x1.5555555555547p-5);
    p = mad(p, x, -0x1p-1);
    return p;
}

// sin(pi t) = pi t + t^3 P(t^2)
WL_DEVICE float sinpi_tail(float x) {
    float p = -0x1.2dbeaep-1f;
    p = mad(p, x, 0x1.465fc8p+1f);
    p = mad(p, x, -0x1.4abbbep+2f);
    return p;
}
WL_DEVICE double sinpi_tail(double x) {
    double p = 0x1.e4000637e0202p-12;
    p = mad(p, x, -0x1.e3009a85a17f7p-8);
    p = mad(p, x, 0x1.5078300d6c78dp-4);
    p = mad(p, x, -0x1.32d2cce323da1p-1);
    p = mad(p, x, 0x1.466bc67758c9p+1);
    p = mad(p, x, -0x1.4abbce625be46p+2);
    return p;
}

// cos(pi t) = 1 + t^2 P(t^2)
WL_DEVICE float cospi_tail(float x) {
    float p = 0x1.d684a8p-3f;
    p = mad(p, x, -0x1.55b7cep+0f);
    p = mad(p, x, 0x1.03c1b8p+2f);
    p = mad(p, x, -0x1.3bd3ccp+2f);
    return p;
}
WL_DEVICE double cospi_tail(double x) {
    double p = -0x1.b15c7caf9f5eep-14;
    p = mad(p, x, 0x1.f9c87823cd57ep-10);
    p = mad(p, x, -0x1.a6d1e6f94b3efp-6);
    p = mad(p, x, 0x1.e1f5067b5447ap-3);
    p = mad(p, x, -0x1.55d3c7e3c301bp+0);
    p = mad(p, x, 0x1.03c1f081b5a66p+2);
    p = mad(p, x, -0x1.3bd3cc9be45dep+2);
    return p;
}

// erf t = t + t P(t^2)
WL_DEVICE float erf_tail(float x) {
    float p = 0x1.4c2f4cp-14f;
    p = mad(p, x, -0x1.a5099ep-11f);
    p = mad(p, x, 0x1.542deep-8f);
    p = mad(p, x, -0x1.b7fe8ep-6f);
    p = mad(p, x, 0x1.ce2d5p-4f);
    p = mad(p, x, -0x1.81274p-2f);
    p = mad(p, x, 0x1.06eba8p-3f);
    return p;
}
WL_DEVICE double erf_tail(double x) {
    double p = -0x1.abe1004c263f1p-31;
    p = mad(p, x, 0x1.d7298f0290a9p-27);
    p = mad(p, x, -0x1.5c08c58c8dedp-23);
    p = mad(p, x, 0x1.b97ffcd589cc3p-20);
    p = mad(p, x, -0x1.f4ca4de40ff53p-17);
    p = mad(p, x, 0x1.f9a2ba5a675fap-14);
    p = mad(p, x, -0x1.c02db035571f1p-11);
    p = mad(p, x, 0x1.565bccf8bd912p-8);
    p = mad(p, x, -0x1.b82ce311f49a9p-6);
    p = mad(p, x, 0x1.ce2f21a040a5ep-4);
    p = mad(p, x, -0x1.812746b0379b4p-2);
    p = mad(p, x, 0x1.06eba8214db68p-3);
    return p;
}

// erfc(1 + x) = 2^P(x), with a small absolute error
WL_DEVICE float log_erfc(float x) {
    float p = 0x1.130428p-12f;
    p = mad(p, x, -0x1.563d2ep-9f);
    p = mad(p, x, 0x1.d26142p-7f);
    p = mad(p, x, -0x1.ea4452p-5f);
    p = mad(p, x, -0x1.376414p+0f);
    p = mad(p, x, -0x1.e75318p+1f);
    p = mad(p, x, -0x1.558eaep+1f);
    return p;
}

// erfc(1 + x) = e^P(x), with a small absolute error
WL_DEVICE double log_erfc(double x) {
    double p = 0x1.2958963512f31p-36;
    p = mad(p, x, -0x1.83e279816753cp-32);
    p = mad(p, x, 0x1.abd2f4b99fd25p-29);
    p = mad(p, x, -0x1.cc2adb3522688p-27);
    p = mad(p, x, 0x1.b48961d288c7p-28);
    p = mad(p, x, 0x1.42e8c9ebf0fbbp-22);
    p = mad(p, x, -0x1.2f92bbeafb4c2p-19);
    p = mad(p, x, 0x1.48d5bec3a813p-17);
    p = mad(p, x, -0x1.c9e1905a137c7p-16);
    p = mad(p, x, 0x1.b9fcd2cb75f74p-16);
    p = mad(p, x, 0x1.f1a6dbd99f95dp-13);
    p = mad(p, x, -0x1.033f34c18252bp-9);
    p = mad(p, x, 0x1.48c9d20436883p-7);
    p = mad(p, x, -0x1.5477f090cf0a6p-5);
    p = mad(p, x, -0x1.afabc11a31d4fp-1);
    p = mad(p, x, -0x1.51c9b0006c199p+1);
    p = mad(p, x, -0x1.d97fbf27aa2a2p+0);
    return p;
}

// (1 + 2a) erfcx(a) = 1 + P((a - 2) / (a + 2))
WL_DEVICE float erfcx_tail(float x) {
    float p = 0x1.0924bep-14f;
    p = mad(p, x, 0x1.4efcf8p-13f);
    p = mad(p, x, -0x1.76d4e2p-12f);
    p = mad(p, x, -0x1.6d1a7ep-10f);
    p = mad(p, x, 0x1.3f01dep-10f);
    p = mad(p, x, 0x1.1ca12p-7f);
    p = mad(p, x, -0x1.06c1e4p-7f);
    p = mad(p, x, -0x1.bc17fcp-5f);
    p = mad(p, x, 0x1.4ff922p-3f);
    p = mad(p, x, -0x1.54083cp-3f);
    p = mad(p, x, -0x1.7bf5dap-4f);
    p = mad(p, x, 0x1.1ba03ap-2f);
    return p;
}

// (1 + 2a) erfcx(a) = 1 + P((a - 4) / (a + 4))
WL_DEVICE double erfcx_tail(double x) {
    double p = 0x1.001a5108cf61fp-30;
    p = mad(p, x, 0x1.aff246d11c00bp-30);
    p = mad(p, x, -0x1.a8579f5d7764cp-27);
    p = mad(p, x, -0x1.1906bd23c3a14p-26);
    p = mad(p, x, 0x1.c8c1706da9c6bp-24);
    p = mad(p, x, 0x1.3173c61896b99p-24);
    p = mad(p, x, -0x1.b8d3f744bcc24p-21);
    p = mad(p, x, 0x1.400af17a3c87ep-22);
    p = mad(p, x, 0x1.7ef6eaa3f0f09p-18);
    p = mad(p, x, -0x1.78a7457488cbcp-17);
    p = mad(p, x, -0x1.99538ddc9a65dp-16);
    p = mad(p, x, 0x1.3be12c65f3db2p-13);
    p = mad(p, x, -0x1.a1df5d4974bddp-13);
    p = mad(p, x, -0x1.8d4aaaa7fe0adp-11);
    p = mad(p, x, 0x1.49c672df1ac9p-8);
    p = mad(p, x, -0x1.0962386d643bep-6);
    p = mad(p, x, 0x1.3079edf524bfp-5);
    p = mad(p, x, -0x1.0fb06dfee77dep-4);
    p = mad(p, x, 0x1.7fee004e1e5e5p-4);
    p = mad(p, x, -0x1.9ddb23c3e0717p-4);
    p = mad(p, x, 0x1.16ecefcfa4d75p-4);
    p = mad(p, x, 0x1.f7f5df66fbf92p-7);
    p = mad(p, x, -0x1.1df1ad154a287p-3);
    p = mad(p, x, 0x1.dd2c8b74febf8p-3);
    return p;
}

// With w = -log(1 - t^2): erfinv t = t + t P(w)
WL_DEVICE float erfinv_near(float x) {
    float p = 0x1.29084cp-24f;
    p = mad(p, x, -0x1.de105ep-21f);
    p = mad(p, x, -0x1.6cc454p-23f);
    p = mad(p, x, 0x1.c2a98cp-15f);
    p = mad(p, x, -0x1.23defcp-13f);
    p = mad(p, x, -0x1.30e23ep-9f);
    p = mad(p, x, 0x1.7a55ap-7f);
    p = mad(p, x, 0x1.db2a3ep-3f);
    p = mad(p, x, -0x1.d203bap-4f);
    return p;
}
WL_DEVICE double erfinv_near(double x) {
    double p = 0x1.385cbbe95e0edp-52;
    p = mad(p, x, -0x1.4aadc2f0757b9p-47);
    p = mad(p, x, 0x1.1d3ceb39f222cp-43);
    p = mad(p, x, -0x1.c5f81d4ee5d35p-41);
    p = mad(p, x, 0x1.faabfde23a9f2p-41);
    p = mad(p, x, 0x1.28d23460b71cep-36);
    p = mad(p, x, -0x1.8e9fee7323653p-35);
    p = mad(p, x, -0x1.d9cb0997b8714p-32);
    p = mad(p, x, 0x1.30a422e1ba517p-31);
    p = mad(p, x, 0x1.8cdd49fc558afp-26);
    p = mad(p, x, -0x1.434ee3ecf0de3p-25);
    p = mad(p, x, -0x1.0fbb1821ef646p-20);
    p = mad(p, x, 0x1.0f18bfd8703b9p-19);
    p = mad(p, x, 0x1.870171e3afc73p-15);
    p = mad(p, x, -0x1.0c86bab3e0fb3p-13);
    p = mad(p, x, -0x1.32110258029c7p-9);
    p = mad(p, x, 0x1.7a72e72bfed68p-7);
    p = mad(p, x, 0x1.db29fb2fee6f5p-3);
    p = mad(p, x, -0x1.d203b725884aep-4);
    return p;
}

// With w = -log(1 - t^2): erfinv t = sqrt(w) (1 + P(1 / sqrt(w) - 1/4))
WL_DEVICE float erfinv_far(float x) {
    float p = -0x1.0c639cp+8f;
    p = mad(p, x, 0x1.e453fap+6f);
    p = mad(p, x, 0x1.b76382p+2f);
    p = mad(p, x, -0x1.3ffb9ap+0f);
    p = mad(p, x, -0x1.d57f2ep+1f);
    p = mad(p, x, 0x1.b73918p-1f);
    p = mad(p, x, -0x1.bdee8ap-1f);
    p = mad(p, x, 0x1.1b9344p-1f);
    p = mad(p, x, 0x1.489512p-4f);
    p = mad(p, x, -0x1.95e814p-3f);
    p = mad(p, x, -0x1.481f8ap-5f);
    return p;
}

// With w = -log(1 - t^2): erfinv t = sqrt(w) (1 + P(1 / sqrt(w) - 1/4)), to half the precision
WL_DEVICE double erfinv_far(double x) {
    double p = 0x1.966e3150ac60dp+16;
    p = mad(p, x, -0x1.5ca1310e4bc7fp+16);
    p = mad(p, x, 0x1.277399560b107p+14);
    p = mad(p, x, 0x1.93ae203c068cep+12);
    p = mad(p, x, -0x1.6f8d6ab1974bcp+11);
    p = mad(p, x, -0x1.609d54801aecep+8);
    p = mad(p, x, 0x1.10dac6b21869cp+8);
    p = mad(p, x, 0x1.0f7953d94a296p+1);
    p = mad(p, x, -0x1.464ab9de68209p+2);
    p = mad(p, x, -0x1.c001ed28f741cp+1);
    p = mad(p, x, 0x1.d0badcdee2523p-1);
    p = mad(p, x, -0x1.beda15328ed9p-1);
    p = mad(p, x, 0x1.1b6cf6972799dp-1);
    p = mad(p, x, 0x1.489b1745f22f9p-4);
    p = mad(p, x, -0x1.95e7ceafebfccp-3);
    p = mad(p, x, -0x1.481f8ac2e0bb2p-5);
    return p;
}

// lgamma(2 + x) = x (x + 1) (1/2 + P(x))
WL_DEVICE float lgamma_near(float x) {
    float p = 0x1.44cafcp-16f;
    p = mad(p, x, -0x1.460ff2p-15f);
    p = mad(p, x, 0x1.50ebc8p-16f);
    p = mad(p, x, -0x1.b45d7p-15f);
    p = mad(p, x, 0x1.9b1288p-13f);
    p = mad(p, x, -0x1.beb4f8p-12f);
    p = mad(p, x, 0x1.dd4c1p-11f);
    p = mad(p, x, -0x1.137e0ep-9f);
    p = mad(p, x, 0x1.47a61p-8f);
    p = mad(p, x, -0x1.95d51cp-7f);
    p = mad(p, x, 0x1.0e0c7ep-5f);
    p = mad(p, x, -0x1.9ae648p-4f);
    p = mad(p, x, -0x1.3c467ep-4f);
    return p;
}
WL_DEVICE double lgamma_near(double x) {
    double p = 0x1.b428bdf607d74p-30;
    p = mad(p, x, -0x1.a44b629b99a4ap-29);
    p = mad(p, x, -0x1.2dd2c21220514p-28);
    p = mad(p, x, 0x1.0614db305a3c7p-27);
    p = mad(p, x, 0x1.1a36cbe8e8473p-26);
    p = mad(p, x, -0x1.00ec2882cbb7ep-25);
    p = mad(p, x, 0x1.7ae2c9598af96p-28);
    p = mad(p, x, -0x1.431caf1406d7fp-26);
    p = mad(p, x, 0x1.c170038bd9d36p-24);
    p = mad(p, x, -0x1.c72ad2fde041ep-23);
    p = mad(p, x, 0x1.a8bc2d624f895p-22);
    p = mad(p, x, -0x1.c3cddde09bf99p-21);
    p = mad(p, x, 0x1.e649837daa7a9p-20);
    p = mad(p, x, -0x1.027c51f199cebp-18);
    p = mad(p, x, 0x1.13db580338e19p-17);
    p = mad(p, x, -0x1.284b57379caddp-16);
    p = mad(p, x, 0x1.402f7fe1f82fbp-15);
    p = mad(p, x, -0x1.5c86ed94868a7p-14);
    p = mad(p, x, 0x1.7ed7301748583p-13);
    p = mad(p, x, -0x1.a96a3e94c1b61p-12);
    p = mad(p, x, 0x1.dfebcfa04096bp-11);
    p = mad(p, x, -0x1.145121fc7b61ep-9);
    p = mad(p, x, 0x1.4797485392d45p-8);
    p = mad(p, x, -0x1.95ce223a9798p-7);
    p = mad(p, x, 0x1.0e0c9df2935fap-5);
    p = mad(p, x, -0x1.9ae6509ea10b5p-4);
    p = mad(p, x, -0x1.3c467e37db0c8p-4);
    return p;
}

// lgamma a = (a - 1/2) log a - a + log(2 pi) / 2 + P(1 / a^2) / a
WL_DEVICE float stirling_tail(float x) {
    float p = 0x1.6cc7e8p-11f;
    p = mad(p, x, -0x1.6b6886p-9f);
    p = mad(p, x, 0x1.555542p-4f);
    return p;
}
WL_DEVICE double stirling_tail(double x) {
    double p = 0x1.d9d22aba5cde9p-3;
    p = mad(p, x, -0x1.83804eeb48c54p-3);
    p = mad(p, x, 0x1.3aad9f4cf03fbp-4);
    p = mad(p, x, -0x1.6ecc9c4f9404dp-6);
    p = mad(p, x, 0x1.8ba906383fa1fp-8);
    p = mad(p, x, -0x1.f312b407a8b7p-10);
    p = mad(p, x, 0x1.b9247ea37e9b4p-11);
    p = mad(p, x, -0x1.3812cd6c8586fp-11);
    p = mad(p, x, 0x1.a01a000d90acap-11);
    p = mad(p, x, -0x1.6c16c16bad97cp-9);
    p = mad(p, x, 0x1.5555555555545p-4);
    return p;
}

}  // namespace math
}  // namespace __wl
