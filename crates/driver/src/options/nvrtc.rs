//! NVRTC's options. `cargo xtask oracle nvrtc` holds them against the real library.

use super::shared::*;
use super::table::Effect::*;
use super::table::Takes::*;
use super::table::{Table, row};

#[rustfmt::skip]
pub(super) static TABLE: Table = Table::extending(NVIDIA, &[
    // The source
    row(Value, "--std -std", &[OneOf("c++03 c++11 c++14 c++17 c++20 c++23"), Standard]),
    row(Nothing, "--no-source-include -no-source-include", &[Clear(|it| &mut it.source_folder)]),

    // The language
    row(Nothing, "--device-as-default-execution-space -default-device",
        &[Set(|it| &mut it.default_device)]),
    row(Nothing, "--device-int128 -device-int128", &[Macros("__CUDACC_RTC_INT128__")]),
    row(Nothing, "--device-float128 -device-float128",
        &[Macros("__CUDACC_RTC_FLOAT128__"), Unmodelled]),
    row(Nothing, "--minimal -minimal", &[Macros("__CUDACC_RTC_MINIMAL__")]),
    row(Nothing, "--extensible-whole-program -ewp", &[Macros("__CUDACC_EWP__"), Untranslatable]),
    row(Boolean, "--builtin-move-forward -builtin-move-forward",
        &[When("false", &[Macros("!__NV_BUILTIN_MOVE_FORWARD")])]),
    row(Boolean, "--builtin-initializer-list -builtin-initializer-list",
        &[When("false", &[Macros("!__NV_BUILTIN_INITIALIZER_LIST")])]),
    row(Nothing, "--enable-tile -enable-tile --simt-only -simt-only --default-tile -default-tile
                  --diagnose-implicit-tile-var -diagnose-implicit-tile-var", &[Unmodelled]),
    row(Value, "--tile-preview -tile-preview", &[Unmodelled]),
    row(Nothing, "--tile-only -tile-only", &[Unjudged]),

    // The target, and what is kept
    row(Value, "--gpu-architecture -arch", &[Arch, OneImage]),
    row(Nothing, "--device-c -dc", &[RELOCATABLE]),
    row(Nothing, "--device-debug -G", &[DEVICE_DEBUG, LINE_INFO]),
    row(Value, "--warning-as-error -Werror", &[FATAL_WARNINGS]),

    // The translation
    row(Number, "--maxrregcount -maxrregcount", &[AsForAssembler("--maxrregcount")]),
    row(Value, "--Ofast-compile -Ofc",
        &[OneOf("0 min mid max"), When("min mid max", &[AsForAssembler("--Ofast-compile")])]),
    row(Nothing, "--dlink-time-opt -dlto", &[RELOCATABLE, Untranslatable]),
    row(Nothing, "--gen-opt-lto -gen-opt-lto --optix-ir -optix-ir", &[Untranslatable]),
    row(Boolean, "--device-stack-protector -device-stack-protector",
        &[When("true", &[Untranslatable])]),
    // Each asks NVRTC to write files.
    row(Value, "--time -time --fdevice-time-trace -fdevice-time-trace
                --use-bundled-headers -use-bundled-headers", &[Untranslatable]),

    // These tune NVRTC itself or its messages, or leave an optimiser more freedom.
    row(Boolean, "
        --modify-stack-limit -modify-stack-limit --pch-verbose -pch-verbose
        --pch-messages -pch-messages --instantiate-templates-in-pch -instantiate-templates-in-pch
        --brief-diagnostics -brief-diag
    ", &[]),
    row(Value, "
        --jump-table-density -jtd --frandom-seed -frandom-seed --create-pch -create-pch
        --use-pch -use-pch --pch-dir -pch-dir --fmax-errors -fmax-errors
        --optimization-info -opt-info --diag-error -diag-error --diag-suppress -diag-suppress
        --diag-warn -diag-warn --split-compile -split-compile
    ", &[]),
    row(Nothing, "
        --pch -pch --no-cache -no-cache --extra-device-vectorization -extra-device-vectorization
        --fno-signed-zeros -fno-signed-zeros --ffinite-math-only -ffinite-math-only
        --restrict -restrict --Wreorder -Wreorder --Wconversion -Wconversion --utf-8 -utf-8
        --display-error-number -err-no --no-display-error-number -no-err-no
        --fdevice-syntax-only -fdevice-syntax-only
    ", &[]),
]);
