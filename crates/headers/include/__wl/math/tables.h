// Written by `cargo xtask math`, from xtask/math/generate.py. Do not edit.
#pragma once
#include <__wl/math/primitives.h>

namespace __wl {
namespace math {

// The bits of 2 / pi, after a word of zeros.
__device__ const unsigned two_over_pi[39] = {
    0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab,
    0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e, 0xe88235f5,
    0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b, 0x1ff897ff,
    0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7,
    0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046, 0xfc7b6bab};

// sin_tail and cos_tail, as rows of equal length.
alignas(16) __device__ const double sin_cos_tails[2][8] = {
    {-0x1.a648e87352e17p-41, 0x1.6116693fb95d7p-33, -0x1.ae643fd39ddbfp-26, 0x1.71de3a41d8ef9p-19,
     -0x1.a01a01a007f2ap-13, 0x1.111111111108fp-7, -0x1.5555555555555p-3, 0x0p+0},
    {-0x1.8f783bbc2edb2p-37, 0x1.1ee980b81864fp-29, -0x1.27e4f76860c9fp-22, 0x1.a01a019bcb601p-16,
     -0x1.6c16c16c147ebp-10, 0x1.5555555555547p-5, -0x1p-1, 0x0p+0},
};

// j0 in pieces: its end, a centre c in two parts, v, and P, for v + t P(t) at c + t.
alignas(16) __device__ const double j0_pieces[4][28] = {
    {0x1.8p+0, 0x1.8p-1, 0x0p+0, 0x1.ba7df6a752a19p-1, 0x1.9fc3a714098edp-27,
     -0x1.3db02617150bbp-31, -0x1.6ef22c3be3d58p-25, 0x1.0bcbb3779c82cp-29, 0x1.1d1af4155e44ap-24,
     -0x1.8adc9b19c8459p-29, -0x1.0069d5d8084ebp-24, 0x1.4e3d1c9166a2dp-29, 0x1.273bfc5ced8a6p-25,
     -0x1.667590694ea57p-30, -0x1.c686bb0cf4095p-27, 0x1.e1cedc0ae00d5p-32, 0x1.0554d1e5f2c5p-28,
     0x1.031cfaf9cf5ecp-28, -0x1.bbfa336097241p-25, -0x1.f46476d355393p-22, 0x1.58c7c7e8f3ae8p-18,
     0x1.394443602f2ccp-15, -0x1.5bc172d40acf3p-12, -0x1.d70cd7c621656p-10, 0x1.8cd6eea124755p-7,
     0x1.62babcf4f0967p-5, -0x1.982670c5b1e64p-3, -0x1.65a01d66b68bcp-2},
    {0x1p+2, 0x1.33d152e971b4p+1, -0x1.0f539d7da258ep-53, 0x0p+0, 0x1.3efb4d5bc579bp-45,
     -0x1.7f1d382bd627dp-42, 0x1.55a987f315d1p-40, -0x1.a2504800f3862p-40, -0x1.0cabd2d87c54bp-39,
     0x1.fce0a647ebb7dp-38, -0x1.0eae3819331c1p-38, -0x1.542498711c43bp-37, 0x1.bb36911514dccp-37,
     0x1.2335662b79eb6p-38, -0x1.b5ed3a15f041ep-37, -0x1.944c8591f8d23p-36, -0x1.530696c6113eap-32,
     0x1.29158c16cdd07p-28, 0x1.7ff364d72ed89p-25, -0x1.1ccdf624fcba4p-21, -0x1.232c75791c1b2p-18,
     0x1.6ed3b9b7aa61p-15, 0x1.15382b9f80819p-12, -0x1.1f992590b49bp-9, -0x1.1bb1cbe1a3b8dp-7,
     0x1.cfae864368bd7p-5, 0x1.ba1deea029492p-4, -0x1.09cdb3655128p-1},
    {0x1.cp+2, 0x1.6148f5b2c2e45p+2, 0x1.75054cd60a517p-54, 0x0p+0, -0x1.049607558813cp-54,
     -0x1.278b705a9136dp-52, 0x1.8762a99d27b6dp-51, 0x1.dd8913f2782dp-49, -0x1.fc444aea6cbf5p-49,
     -0x1.4ff8bacadd07p-46, 0x1.7510617ceaf74p-47, 0x1.0fb8935d353dfp-44, -0x1.e3dadf6dfd243p-47,
     -0x1.1078f06b28662p-42, -0x1.7e4719b03ba7fp-40, 0x1.e5c31355432f8p-36, 0x1.1cff5e5396f12p-32,
     -0x1.41d99dc16fb59p-28, -0x1.2da3798c6b13fp-25, 0x1.32e6dc553b9d9p-21, 0x1.ad77d7433afe4p-19,
     -0x1.863f481dfc2aep-15, -0x1.6f641f419212ap-13, 0x1.27e31fe9ac4e5p-9, 0x1.2f7ffe902569dp-8,
     -0x1.b2150cb41e901p-5, -0x1.f8f72e7a848ep-6, 0x1.5c6e60a097823p-2},
    {0x1p+3, 0x1.14eb56cccdecap+3, -0x1.51970714c7c25p-52, 0x0p+0, -0x1.edf398a0d3507p-60,
     -0x1.98d157633509ap-55, -0x1.4261912f367cdp-51, -0x1.42453b61834ap-48, -0x1.ca60e481a64dfp-46,
     -0x1.ed78b1f1ef41p-44, -0x1.a1ab032836cbbp-42, -0x1.1d1dc8a87fd7ep-40, -0x1.3f9857e82f895p-39,
     -0x1.1f61248e7958fp-38, -0x1.7affc1a4cb9b3p-38, -0x1.41e39e0777fdap-35, -0x1.df7f4ca807cf9p-33,
     0x1.44e9eed60441bp-28, 0x1.cebc895516225p-26, -0x1.30e9670f4df49p-21, -0x1.332499150b9edp-19,
     0x1.7800bbc11733bp-15, 0x1.d796050d17427p-14, -0x1.0e0d60389585bp-9, -0x1.48e63600e4c65p-9,
     0x1.68b984ec64759p-5, 0x1.00f7fcf183db1p-6, -0x1.15f7977a772d4p-2},
};

// j1 in pieces: its end, a centre c in two parts, v, and P, for v + t P(t) at c + t.
alignas(16) __device__ const double j1_pieces[3][28] = {
    {0x1p+1, 0x0p+0, 0x0p+0, 0x0p+0, 0x1.25be39741132cp-62, -0x1.a377f9906c129p-58,
     0x1.178d5122acd38p-54, -0x1.cddc384c57139p-52, 0x1.08d50c513e818p-49, -0x1.bf93c702e602ep-48,
     0x1.20731179e4444p-46, -0x1.1d46af28bb309p-45, 0x1.cc9eae5b16829p-45, -0x1.e3b66a78d50ebp-43,
     0x1.25640b9f7ee4ap-44, 0x1.276f5697e9078p-35, 0x1.2a4cea4ff6d47p-45, -0x1.845cd3eb91c57p-28,
     0x1.c1338e21c2badp-48, 0x1.6c16c15c25ab2p-21, 0x1.9f70024c3315ap-52, -0x1.c71c71c71e38p-15,
     0x1.2773595e66031p-58, 0x1.5555555555555p-9, -0x1.9f0b64f3b8597p-92, -0x1p-4,
     0x1.b2fbec35664ccp-102, 0x1p-1},
    {0x1.6p+2, 0x1.ea75575af6f09p+1, -0x1.60155a9d1b256p-53, 0x0p+0, 0x1.63959da02de0fp-58,
     0x1.a66ab0f04508cp-57, -0x1.64254bda2979bp-54, -0x1.b280d6f7324ep-53, 0x1.3680e08b6afcp-51,
     0x1.85ebe67116df7p-50, -0x1.32f719f4956adp-49, -0x1.ae3144f90e4ecp-48, 0x1.c17aab35b3d2fp-52,
     0x1.37db3e00ec12dp-43, 0x1.5c4ab79ce79c4p-40, -0x1.eccf02c14bd1p-36, -0x1.03b734cf5c4aap-32,
     0x1.456a2b16e50e2p-28, 0x1.17068e606c599p-25, -0x1.33825d8035adep-21, -0x1.9799d4c32ddb1p-19,
     0x1.83a06e31f525cp-15, 0x1.6e4c2d534d332p-13, -0x1.24b340995a327p-9, -0x1.537544c331d35p-8,
     0x1.b589d1da13927p-5, 0x1.ae8a39f51ad03p-5, -0x1.9c6cf582cbf7fp-2},
    {0x1p+3, 0x1.c0ff5f3b4725p+2, -0x1.b226d9d243827p-54, 0x0p+0, -0x1.7e4cdd313de22p-45,
     -0x1.25d4c48dbd289p-42, -0x1.9ddc8868498b3p-42, 0x1.ca1449f326407p-41, 0x1.5a53657d49092p-39,
     -0x1.2afb7dfca350bp-43, -0x1.8f53262d1e415p-38, -0x1.95822a224b35fp-39, 0x1.e6a442cbec1bdp-38,
     0x1.8ddb620822996p-38, -0x1.ab8d700080a0ap-38, 0x1.89efef8caf341p-36, 0x1.cade202cd4cf5p-33,
     -0x1.442b1e228a6a6p-28, -0x1.d4902365c2a15p-26, 0x1.3026b937b69d5p-21, 0x1.4255b0abd5265p-19,
     -0x1.796a74fe5200dp-15, -0x1.07358bbdd5ea3p-13, 0x1.13fbc7d688bbdp-9, 0x1.9a4b292e3dcccp-9,
     -0x1.80c83bdeee4ddp-5, -0x1.5e70dc60362bdp-6, 0x1.33518b3874e8ap-2},
};

// y0 in pieces: its end, a centre c in two parts, v, and P, for v + t P(t) at c + t.
alignas(16) __device__ const double y0_pieces[4][28] = {
    {0x1.4p+0, 0x1.c982eb8d417eap-1, 0x1.ea9d270347f83p-56, 0x0p+0, -0x1.7c9f4fe09d39bp-1,
     0x1.5ec143c72caf8p+0, -0x1.939b1620f5184p-1, 0x1.b778b4a7fe4a2p-4, -0x1.d931be354fdb2p-4,
     0x1.27559e3c9df01p-2, -0x1.313ff3fe1a932p-2, 0x1.06b062f1b4addp-2, -0x1.e6a94d995e361p-3,
     0x1.d401e87b8f54fp-3, -0x1.c12cf376f9eeap-3, 0x1.afd51aac42192p-3, -0x1.a1b441be5d8ccp-3,
     0x1.96dddfe3ab4efp-3, -0x1.8f7e4099c6fcp-3, 0x1.8c08d4eb90131p-3, -0x1.8d35b459c58fp-3,
     0x1.9424b91f8cecbp-3, -0x1.a396a805da789p-3, 0x1.c068086c4cac9p-3, -0x1.cf18e6a4b3691p-3,
     0x1.c3b1338af3c88p-3, -0x1.f7e38a46d7102p-2, 0x1.c24371844b88ap-1},
    {0x1.6p+1, 0x1p+1, 0x0p+0, 0x1.054ff5cd68c8dp-1, 0x1.9fb2194217f9dp-27, 0x1.1091b1ecc506dp-27,
     -0x1.fc526de243f0bp-25, 0x1.8b114e35396bcp-28, 0x1.cf2a9324e87b3p-25, 0x1.35afe0e951bd8p-24,
     -0x1.c599aa2f525fep-23, 0x1.2a853c2286a09p-22, -0x1.2a9e7408cfaadp-21, 0x1.5887d0231402dp-20,
     -0x1.723b73c50ed28p-19, 0x1.8b3d8a57bd179p-18, -0x1.aad51ea6b85bcp-17, 0x1.d01eea4ad7ce9p-16,
     -0x1.fc7a7e48744dbp-15, 0x1.17c1b16fad8f9p-13, -0x1.317f3ba7d9319p-12, 0x1.68bad9d063efcp-11,
     -0x1.fc6550d5eb124p-10, 0x1.6e6a04c4dd57bp-9, 0x1.a57be2ffbb973p-8, 0x1.135957245557dp-5,
     -0x1.20b670067d35p-2, 0x1.b667a39146647p-4},
    {0x1.6p+2, 0x1.fa9534d98569cp+1, -0x1.f06ae7804384ep-54, 0x0p+0, 0x1.6e641f55f1f13p-53,
     0x1.11b6ebf264f48p-51, -0x1.d8c4bbaa7590ap-48, 0x1.ebd983832f6d3p-47, -0x1.9dcc3ea42b89fp-47,
     0x1.eca3601ad0f46p-44, -0x1.785a5f8489f6fp-41, 0x1.745edb3ff05dap-39, -0x1.71d1da5e7586ep-37,
     0x1.86d661d9eba1ep-35, -0x1.9981222994451p-33, 0x1.a5c3a9736d70fp-31, -0x1.f691be836ecf7p-29,
     0x1.452dda8eae56dp-26, -0x1.77706a5b50721p-26, -0x1.3b2162840355cp-22, -0x1.486371e461817p-18,
     0x1.ab2c1fe99efa2p-15, 0x1.998276516779fp-13, -0x1.1e32bc4ef69acp-9, -0x1.c116fdc5980d6p-8,
     0x1.df6d59bf50e97p-5, 0x1.a09c9290367efp-5, -0x1.9c34256a12a0cp-2},
    {0x1p+3, 0x1.c581dc4e72103p+2, -0x1.9774a495f56cfp-54, 0x0p+0, 0x1.7398c8007385ep-50,
     -0x1.04de5ed9f2bf2p-46, -0x1.74157b719ba87p-43, -0x1.1078719c9ee6fp-41, -0x1.b61029167d973p-43,
     0x1.a62e6320f34c1p-40, 0x1.3c5ba2cf6d4ebp-39, -0x1.4d8173db4431cp-40, -0x1.3d7d58bfd5c68p-38,
     -0x1.1c0a32df419a9p-40, 0x1.b133684574d02p-39, 0x1.0cd7c2be95a6fp-35, 0x1.f52446c73f9a7p-33,
     -0x1.444a5e43117f4p-28, -0x1.0a26698d76d89p-25, 0x1.34aa905b1c48cp-21, 0x1.6a922609d5e7ap-19,
     -0x1.8177e51793514p-15, -0x1.26dd71e32af76p-13, 0x1.1d35e85fead35p-9, 0x1.b2f14a9552498p-9,
     -0x1.8969c64cbf50bp-5, -0x1.5aef611fc4d57p-6, 0x1.334cca0697a5bp-2},
};

// y1 in pieces: its end, a centre c in two parts, v, and P, for v + t P(t) at c + t.
alignas(16) __device__ const double y1_pieces[4][28] = {
    {0x1.6p+1, 0x1.193bed4dff243p+1, -0x1.bd1e50d219bfdp-55, 0x0p+0, -0x1.5d58e7139ecfdp-25,
     -0x1.b6bf6a69af133p-24, -0x1.3e74aa771dbb6p-24, 0x1.f2dd196a0e965p-24, 0x1.9a79c20b06ab4p-24,
     0x1.6f49e42226082p-24, -0x1.378d860de4be5p-22, 0x1.c0e24f9b0b586p-22, -0x1.fb3634a695f93p-21,
     0x1.204a14c5574c3p-19, -0x1.3a786360efb0cp-18, 0x1.5848f1ae011cap-17, -0x1.795525b38b31cp-16,
     0x1.9d183e11fed13p-15, -0x1.c3fae31d6c904p-14, 0x1.eea7b7e118a02p-13, -0x1.0b2d878fed4b6p-11,
     0x1.17ab4afc2ed3p-10, -0x1.5429dc5a044c8p-9, 0x1.e671c7d127e75p-8, -0x1.3a6dec3729935p-8,
     -0x1.0d2af4e9324b5p-5, -0x1.e56f82217b8f1p-4, 0x1.0aa48442f014bp-1},
    {0x1.1p+2, 0x1.cp+1, 0x0p+0, 0x1.a4086ec01970fp-2, -0x1.0d9d1a97df6acp-27,
     -0x1.8d0516e82df15p-33, 0x1.dd161ac447ba9p-26, 0x1.4d78f147bb2dfp-31, -0x1.73b34ae2e67edp-25,
     -0x1.e3e9d8620f449p-31, 0x1.4f023b5075e29p-25, 0x1.d205236c0907dp-31, -0x1.894352229f6eap-26,
     0x1.c4527fbb1e0aap-31, 0x1.31a05d2508b4cp-28, 0x1.00dcca44673dap-26, -0x1.caa2efafe3305p-25,
     0x1.830e649cb6f67p-23, -0x1.6e289dfd6f6f3p-21, 0x1.0d4f191b75e35p-19, -0x1.4888a5a56660bp-20,
     0x1.20490fee706cp-15, -0x1.ed701661c31b3p-12, -0x1.0e74389827acap-15, 0x1.94d475750cf6ap-7,
     0x1.763615f309ccp-8, -0x1.96c23090fdd24p-3, 0x1.26323c912cfc9p-4},
    {0x1.cp+2, 0x1.5b7fe4e87b02ep+2, 0x1.dfe7bac228e8cp-52, 0x0p+0, 0x1.a8bb6f1edefcap-50,
     -0x1.6d008bd552cdbp-47, 0x1.eb77b47bc349cp-47, 0x1.d646f7adc2ed5p-45, -0x1.4541d673aa0bbp-43,
     -0x1.242af8cff9b98p-44, 0x1.12f5271f889f2p-41, -0x1.be674ef5a4944p-44, -0x1.34f7fe3b57f92p-40,
     0x1.e6658ceba004cp-40, -0x1.e73d7ae659192p-39, 0x1.96e502d679015p-40, -0x1.a8a7238f87fc3p-32,
     0x1.80bdc246cecaep-28, 0x1.b62e0400efad9p-26, -0x1.255e78e2c8764p-21, -0x1.806191dec1556p-19,
     0x1.85b940f932494p-15, 0x1.337c7e13deb3dp-13, -0x1.1be6db992c675p-9, -0x1.10a329e2c2648p-8,
     0x1.a15d92dfe3ec8p-5, 0x1.00b9f8571ca2p-5, -0x1.5c7c556f0c19ap-2},
    {0x1p+3, 0x1.13127ae6169b4p+3, 0x1.479cc068d9046p-52, 0x0p+0, -0x1.27bb73c10b49fp-58,
     -0x1.ce876a650f5bap-54, -0x1.585aabdeb1f24p-50, -0x1.44be4d543a3ddp-47, -0x1.b36577008f6a6p-45,
     -0x1.b97f0aad44f02p-43, -0x1.5fb27ccf86c45p-41, -0x1.c3322beeecf1bp-40, -0x1.d9f87eea2c65fp-39,
     -0x1.a67276debea29p-38, -0x1.523d7c7b1f44fp-37, 0x1.33d54b47b0652p-36, 0x1.86741eed3fe4cp-33,
     -0x1.428c55d5d0971p-28, -0x1.a3a2e6b21b505p-26, 0x1.2bec20e5aa8c6p-21, 0x1.176e605f0bc0fp-19,
     -0x1.6f7bab89b7fe6p-15, -0x1.b50d7e316057dp-14, 0x1.07a678d5d5e75p-9, 0x1.3ced2a2e60c78p-9,
     -0x1.6395dfe49fdfep-5, -0x1.02b3933cf21e6p-6, 0x1.15f993fceab5cp-2},
};

// By order n: Y = x^n P(x^2) + 2 / pi (J log x - n / x).
alignas(16) __device__ const double y_regular[2][24] = {
    {0x1.4b1a33aaafbfep-32, -0x1.753c172a324eap-28, 0x1.89c8cdd11e50bp-25, -0x1.0256d47c1e583p-22,
     0x1.d86be3ef6e0f9p-21, -0x1.3fba93a985b0cp-19, 0x1.4c1fe4f7eaeb2p-18, -0x1.0ee8703a62ff2p-17,
     0x1.603152c6512a9p-17, -0x1.7037bc032b9f3p-17, 0x1.371aa43b79386p-17, -0x1.a966f6efcedcfp-18,
     0x1.d5db9c2b80777p-19, -0x1.a11d883f1bcd6p-20, 0x1.2728f4acde8b3p-21, -0x1.48eb90c0a6129p-23,
     0x1.1bc2e8fc010dap-25, -0x1.a6edfd3fe7923p-28, 0x1.bfa6fe6c9845fp-24, -0x1.3e99eef7bfbe6p-17,
     0x1.1a6206d14cc5ap-11, -0x1.075b1bbf47b4p-6, 0x1.6bbcb410342b9p-3, -0x1.2e4d699cbd01fp-4},
    {-0x1.60cbff23b74c6p-32, 0x1.96fe84d7c1acbp-28, -0x1.b7a693a40da71p-25, 0x1.276e632e25c0cp-22,
     -0x1.14c5959a64edp-20, 0x1.7fee93a3d4a08p-19, -0x1.98c04ee9cdfbdp-18, 0x1.55af49c5b96b3p-17,
     -0x1.c7166da6ebe32p-17, 0x1.e72a4c536028bp-17, -0x1.a50c7425dddc4p-17, 0x1.2614d4549ba17p-17,
     -0x1.4b35251bd6881p-18, 0x1.2b13fc5b5d7d9p-19, -0x1.ad29db864c8b2p-21, 0x1.e2f4192b59b4dp-23,
     -0x1.a2949c813ff79p-25, 0x1.0eaaa85816fabp-27, 0x1.12a85ea14719cp-27, -0x1.0a72c2fb3e3c9p-20,
     0x1.2c7dbedf0c08bp-14, -0x1.835b978906187p-9, 0x1.bd3975c75b3a5p-5, -0x1.91866143cbc8ap-3},
};

// By order: J + iY has the modulus P(1 / x^2) / sqrt(x).
alignas(16) __device__ const double bessel_modulus[2][24] = {
    {-0x1.38e108aaa884ap+124, 0x1.cb8bb77669abbp+121, -0x1.3bf0eac696fap+118,
     0x1.0e2b25aea6a3cp+114, -0x1.4201c938391dap+109, 0x1.1c0f451e1b5efp+104,
     -0x1.808655b621d1ap+98, 0x1.9890289f38c84p+92, -0x1.59b655f1234acp+86, 0x1.d60df8a28694fp+79,
     -0x1.01e628aaeabcp+73, 0x1.c9316525211ep+65, -0x1.4692be81990f3p+58, 0x1.75ded88dca5d3p+50,
     -0x1.53e71825b1ec7p+42, 0x1.e47d7e179c724p+33, -0x1.0a52d085474bcp+25, 0x1.c7fe9afe92587p+15,
     -0x1.2d50a53230abp+7, 0x1.2e0a7d3f8b063p+2, -0x1.bb8d5fc80fdf2p-2, 0x1.524d9726a5c07p-4,
     -0x1.9884533d6cb2fp-5, 0x1.9884533d43651p-1},
    {-0x1.3975f30de7995p+124, 0x1.cc619e2de4141p+121, -0x1.3c80825a46754p+118,
     0x1.0ea2d507d5e3bp+114, -0x1.428c8e97900c7p+109, 0x1.1c861884a2699p+104,
     -0x1.81221341acf02p+98, 0x1.992fea6d51797p+92, -0x1.5a38688bcc41dp+86, 0x1.d6b778c5edffep+79,
     -0x1.023edbdf1bf8bp+73, 0x1.c9c66d5dc8c9cp+65, -0x1.46f6abcb9724cp+58, 0x1.764809171024dp+50,
     -0x1.543849008fdddp+42, 0x1.e4a58a18d906cp+33, -0x1.0905d50c01ea9p+25, 0x1.9fbf0c1c3e141p+15,
     0x1.44154c957567fp+5, -0x1.87db408ca4731p+2, 0x1.48f6b46c76eabp-1, -0x1.3bf6574556f2cp-3,
     0x1.32633e6de837ep-3, 0x1.9884533d43651p-1},
};

// By order n: J + iY has the phase x - (2n + 1) pi / 4 + P(1 / x^2) / x.
alignas(16) __device__ const double bessel_phase[2][24] = {
    {0x1.973730411f359p+108, -0x1.3211e804945f3p+106, 0x1.b092eca9b7d28p+102,
     -0x1.7e4f3d7b3a4c1p+98, 0x1.da5eb10b15415p+93, -0x1.b7e818b88f787p+88, 0x1.3d3b0ee8ddee8p+83,
     -0x1.6e0860382862cp+77, 0x1.59e1d9ca3f975p+71, -0x1.11f90782cf622p+65, 0x1.7657732a438dfp+58,
     -0x1.cb7de18b39e31p+51, 0x1.0d311ff7c387dp+45, -0x1.46e9fdf35cd22p+38, 0x1.c1bd2244dc12fp+31,
     -0x1.77cdf66b1d1cp+25, 0x1.8edac08c1572cp+19, -0x1.16b62379a5f3ep+14, 0x1.0bd207f7f797dp+9,
     -0x1.779a1fdfb5568p+4, 0x1.a35849254155bp+0, -0x1.ad33333333965p-3, 0x1.0aaaaaaaaaaabp-4,
     -0x1p-3},
    {-0x1.d8fa28b644c54p+107, 0x1.6b70de624da17p+105, -0x1.073ed4601e95ep+102,
     0x1.de630bf46e74ap+97, -0x1.3239571bd5333p+93, 0x1.263f1c59369ddp+88, -0x1.b9f09af400bd7p+82,
     0x1.0b146d2f76141p+77, -0x1.0a287108f286fp+71, 0x1.bfeb16d4741ap+64, -0x1.47498770e19b7p+58,
     0x1.af60d9bead7d6p+51, -0x1.0ea2338b9b6f4p+45, 0x1.5ba661026d864p+38, -0x1.f0c8b8549f376p+31,
     0x1.a958a27a26122p+25, -0x1.cd04e730b20ebp+19, 0x1.4a9073a4a6eep+14, -0x1.4997b028e2899p+9,
     0x1.e9fbf3ea56c3bp+4, -0x1.2f486db6ceb6ep+1, 0x1.7bccccccccc9cp-2, -0x1.5p-3, 0x1.8p-2},
};

// By order n: I = x^n P(x^2).
alignas(16) __device__ const double i_near[2][24] = {
    {-0x1.dca297e469146p-159, 0x1.42a4365adc332p-149, -0x1.96d6bfdb02dbcp-141,
     0x1.3d3f069d72682p-133, -0x1.56a6cb0ae3a56p-126, 0x1.100305722f4a8p-119,
     -0x1.48c38de0a3767p-113, 0x1.3529042c31251p-107, -0x1.c9a0c3c6632a7p-102,
     0x1.17c5403b5aa2ap-96, -0x1.2c943a4908beap-96, 0x1.4d607ac126af4p-82, 0x1.695b7c6c8924ap-73,
     0x1.5604bcf489857p-64, 0x1.0b3120468f7d2p-55, 0x1.522a44937f094p-47, 0x1.522a43f275d4ap-39,
     0x1.02e85c08a9cacp-31, 0x1.23456789ab6bbp-24, 0x1.c71c71c71c745p-18, 0x1.c71c71c71c71cp-12,
     0x1p-6, 0x1p-2, 0x1p+0},
    {0x1.0faaf54370295p-158, -0x1.78a61d81dbe29p-149, 0x1.e742090360ab2p-141,
     -0x1.869a6b020e392p-133, 0x1.b2b40072e7426p-126, -0x1.6480c721edc1ap-119,
     0x1.be796b59645dbp-113, -0x1.b48385a5d6b29p-107, 0x1.51d403fdf6d3bp-101,
     -0x1.a0e147ef46298p-96, 0x1.a54a1fbc188eep-91, -0x1.016c988c0ceccp-87, 0x1.fc28c0c2423e5p-78,
     0x1.f0a8a2043abaep-69, 0x1.ab86f1cc976eap-60, 0x1.2c9740af4aeecp-51, 0x1.522a44a4d6ef3p-43,
     0x1.27e4fb73f6ab6p-35, 0x1.845c8a0cff074p-28, 0x1.6c16c16c16488p-21, 0x1.c71c71c71c744p-15,
     0x1.5555555555555p-9, 0x1p-4, 0x1p-1},
};

// By order: I = e^x / sqrt(x) P(1 / x - 1/16).
alignas(16) __device__ const double i_far[2][24] = {
    {-0x1.60ed87a6a3bffp+56, 0x1.8e670894b1c48p+54, 0x1.4d7a9f52e2ep+51, -0x1.62fb1c5aca3dap+49,
     -0x1.38a96751572cdp+45, 0x1.27e226347d0ebp+43, 0x1.a0b8228367e76p+38, -0x1.361d7b8780cbfp+36,
     -0x1.e15b644b7d112p+31, 0x1.bef2e5bf1d5afp+28, 0x1.036e9bc5114c7p+25, -0x1.57f6c79e0b691p+20,
     -0x1.ccb2fb98e73dep+17, -0x1.d78b47cc31473p+12, 0x1.0392087db6cc9p+9, 0x1.728ee8e920357p+6,
     0x1.51ce825005dd4p+3, 0x1.7d0c8aca2be44p+0, 0x1.3f49a7aa15b27p-2, 0x1.8e513cdcfa705p-4,
     0x1.75e5ee71a134p-5, 0x1.1daa72b5c2a61p-5, 0x1.b87969bb93b84p-5, 0x1.9bd428ad249a5p-2},
    {0x1.553955a6454dfp+56, -0x1.b7aadf8eb9114p+54, -0x1.3f3f20ffb21fcp+51, 0x1.83ffeba046a59p+49,
     0x1.2a12ed0610f87p+45, -0x1.40874b6340641p+43, -0x1.90696941461b8p+38, 0x1.4e0614153e479p+36,
     0x1.d91a184702635p+31, -0x1.e3017361b0707p+28, -0x1.06e93de64c3abp+25, 0x1.822b8fe8a022cp+20,
     0x1.e255b63583314p+17, 0x1.d55d1ed6fecdp+12, -0x1.219b0b573707ap+9, -0x1.91d685c8b8814p+6,
     -0x1.7279c7ac4f92cp+3, -0x1.ad8b9d56a59b4p+0, -0x1.7613803a4e909p-2, -0x1.ec8e11b468f13p-4,
     -0x1.f89c2305dbcf5p-5, -0x1.cbc54df1e0504p-5, -0x1.3f796198ee62fp-3, 0x1.8ebe783a8403p-2},
};

}  // namespace math
}  // namespace __wl
